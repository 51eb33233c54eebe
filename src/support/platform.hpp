// All that the library asks of the system or the compiler beyond standard C++.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>

/// Follows a lambda's parameters. C++20 has no place there for a standard attribute.
#ifdef __GNUC__
#define CAROM_ALWAYS_INLINE __attribute__((always_inline))
#else
#define CAROM_ALWAYS_INLINE
#endif

namespace carom::platform {

#ifdef __linux__
inline constexpr bool is_linux = true;
#else
inline constexpr bool is_linux = false;
#endif
#ifdef __EMSCRIPTEN__
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// The least of physical memory and the process's own limits, in bytes.
[[nodiscard]] std::uint64_t memory_bytes();
/// The largest value if there is no cap.
[[nodiscard]] std::uint64_t address_space_bytes();
/// Those that the process may run on. At least 1.
[[nodiscard]] int cores();

/// Whether so large a block is better taken from map_pages() than from the heap.
[[nodiscard]] bool maps_pages(std::size_t bytes);
/// Zeroed memory that costs nothing until it is touched, or null.
[[nodiscard]] void* map_pages(std::size_t bytes, bool huge);
void unmap_pages(void* block, std::size_t bytes) noexcept;

// Each of these leaves its cause in errno when it fails.

/// For writing bytes. It fails if the file exists.
[[nodiscard]] std::FILE* create_file(const std::filesystem::path& file);
[[nodiscard]] std::FILE* open_to_append(const std::filesystem::path& file);
[[nodiscard]] bool may_write(const std::filesystem::path& file);
/// Gives `file` the owner and mode of `model`, as far as the system lets it.
void copy_ownership(const std::filesystem::path& model, std::FILE* file);
/// Waits until what was flushed is on the disk.
[[nodiscard]] bool sync(std::FILE* file);
/// Waits for one byte, and takes all that has come. 0 at the end, and -1 for an error.
[[nodiscard]] std::int64_t read_some(int descriptor, std::span<char> buffer);
/// A file's position, or -1.
[[nodiscard]] std::int64_t tell(int descriptor);
[[nodiscard]] bool seek(int descriptor, std::int64_t position);
/// Fills the buffer from this position, on any thread. It may move the file's own position.
[[nodiscard]] bool read_at(int descriptor, std::int64_t position, std::span<char> buffer);
/// Nothing for a pipe or a terminal.
[[nodiscard]] std::optional<std::int64_t> file_size(int descriptor);

}  // namespace carom::platform
