#include "support/platform.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <limits>
#include <thread>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef __EMSCRIPTEN__
#include <emscripten/heap.h>
#endif

namespace carom::platform {

int cores() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

#ifdef _WIN32

std::uint64_t memory_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return std::min(status.ullTotalPhys, status.ullTotalVirtual);
}

std::uint64_t address_space_bytes() { return std::numeric_limits<std::uint64_t>::max(); }

bool maps_pages(std::size_t bytes) { return bytes >= std::size_t{2} << 20U; }

void* map_pages(std::size_t bytes, bool /*huge*/) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void unmap_pages(void* block, std::size_t /*bytes*/) noexcept {
  VirtualFree(block, 0, MEM_RELEASE);
}

std::FILE* create_file(const std::filesystem::path& file) {
  // The older C runtime has no "x" mode.
  const int descriptor =
      _wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
             _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

std::FILE* open_to_append(const std::filesystem::path& file) {
  return _wfopen(file.c_str(), L"ab");
}

bool may_write(const std::filesystem::path& file) { return _waccess(file.c_str(), 2) == 0; }

// A new file takes its rights from its folder.
void copy_ownership(const std::filesystem::path& /*model*/, std::FILE* /*file*/) {}

bool sync(std::FILE* file) { return _commit(_fileno(file)) == 0; }

std::int64_t read_some(int descriptor, std::span<char> buffer) {
  return _read(descriptor, buffer.data(), static_cast<unsigned>(buffer.size()));
}

std::int64_t tell(int descriptor) { return _telli64(descriptor); }

bool seek(int descriptor, std::int64_t position) {
  return _lseeki64(descriptor, position, SEEK_SET) == position;
}

bool read_at(int descriptor, std::int64_t position, std::span<char> buffer) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(position);
  place.OffsetHigh = static_cast<DWORD>(position >> 32U);
  DWORD got = 0;
  return ReadFile(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)), buffer.data(),
                  static_cast<DWORD>(buffer.size()), &got, &place) != 0 &&
         got == buffer.size();
}

std::optional<std::int64_t> file_size(int descriptor) {
  struct _stat64 file{};
  if (_fstat64(descriptor, &file) != 0 || (file.st_mode & _S_IFMT) != _S_IFREG) return std::nullopt;
  return file.st_size;
}

#else

#ifdef __EMSCRIPTEN__
std::uint64_t memory_bytes() { return emscripten_get_heap_max(); }
std::uint64_t address_space_bytes() { return memory_bytes(); }
#else
namespace {

std::uint64_t limit_on(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur
                                          : std::numeric_limits<std::uint64_t>::max();
}

}  // namespace

std::uint64_t memory_bytes() {
  return std::min({static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
                   limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA)});
}

std::uint64_t address_space_bytes() { return limit_on(RLIMIT_AS); }
#endif

#ifdef __linux__
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

std::size_t whole_huge_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) / huge_page * huge_page;
}

}  // namespace

// Smaller blocks come from the heap, which hands back memory that is already mapped.
bool maps_pages(std::size_t bytes) { return bytes >= huge_page; }

void* map_pages(std::size_t bytes, bool huge) {
  const std::size_t size = whole_huge_pages(bytes);
  if (size < bytes) return nullptr;
  void* mapping = mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  // Only an aligned range can be made of huge pages, so trim both ends.
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapping) % huge_page;
  char* block = static_cast<char*>(mapping) + before;
  if (before > 0) munmap(mapping, before);
  munmap(block + size, huge_page - before);
  madvise(block, bytes, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
  return block;
}

void unmap_pages(void* block, std::size_t bytes) noexcept {
  munmap(block, whole_huge_pages(bytes));
}
#else
bool maps_pages(std::size_t /*bytes*/) { return false; }
void* map_pages(std::size_t /*bytes*/, bool /*huge*/) { return nullptr; }
void unmap_pages(void* /*block*/, std::size_t /*bytes*/) noexcept {}
#endif

std::FILE* create_file(const std::filesystem::path& file) {
  return std::fopen(file.c_str(), "wxe");
}

std::FILE* open_to_append(const std::filesystem::path& file) {
  return std::fopen(file.c_str(), "ae");
}

bool may_write(const std::filesystem::path& file) { return access(file.c_str(), W_OK) == 0; }

void copy_ownership(const std::filesystem::path& model, std::FILE* file) {
  struct stat old{};
  if (stat(model.c_str(), &old) != 0) return;
  // Not every user may give a file away, and not every file system has modes.
  [[maybe_unused]] const int ignored = fchown(fileno(file), old.st_uid, old.st_gid);
  fchmod(fileno(file), old.st_mode & 0777U);
}

bool sync(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

std::int64_t read_some(int descriptor, std::span<char> buffer) {
  while (true) {
    const ssize_t got = read(descriptor, buffer.data(), buffer.size());
    if (got >= 0 || errno != EINTR) return got;
  }
}

std::int64_t tell(int descriptor) { return lseek(descriptor, 0, SEEK_CUR); }

bool seek(int descriptor, std::int64_t position) {
  return lseek(descriptor, position, SEEK_SET) == position;
}

bool read_at(int descriptor, std::int64_t position, std::span<char> buffer) {
  return pread(descriptor, buffer.data(), buffer.size(), position) == std::ssize(buffer);
}

std::optional<std::int64_t> file_size(int descriptor) {
  struct stat file{};
  if (fstat(descriptor, &file) != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
  return file.st_size;
}

#endif

}  // namespace carom::platform
