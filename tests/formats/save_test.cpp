#include "formats/input.hpp"
#include "formats/pack_writer.hpp"
#include "reading.hpp"

namespace carom::test {
namespace {

namespace fs = std::filesystem;

TEST(AtomicFile, TheTargetChangesOnlyAtCommit) {
  const Folder folder;
  write_file(folder / "a", "old");
  const std::string large(200000, 'x');
  {
    AtomicFile abandoned(folder / "a");
    abandoned.write(large);
  }
  EXPECT_THAT(folder.names(), ElementsAre("a"));
  AtomicFile file(folder / "a");
  file.write("new");
  file.write(large);
  EXPECT_EQ(read_file(folder / "a"), "old");
  file.commit();
  EXPECT_EQ(read_file(folder / "a"), "new" + large);
  EXPECT_THAT(folder.names(), ElementsAre("a"));
}

// Windows has no modes, and MinGW makes no links.
#ifndef _WIN32
TEST(AtomicFile, KeepsTheModeAndTheLink) {
  const Folder folder;
  constexpr fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
  write_file(folder / "real", "old");
  fs::permissions(folder / "real", mode);
  fs::create_symlink("real", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read_file(folder / "real"), "new");
  EXPECT_EQ(fs::status(folder / "real").permissions(), mode);
}

TEST(AtomicFile, ALoopOfLinksIsAnError) {
  const Folder folder;
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THROW(write_file(folder / "loop", "text"), Error);
}
#endif

TEST(AtomicFile, FailuresAreErrors) {
  const Folder folder;
  for (const char* name : {"missing/a", "."}) {
    EXPECT_THROW(write_file(folder / name, "text"), Error) << name;
  }
}

TEST(Save, TheExtensionNamesTheFormat) {
  const Folder folder;
  const Level level = parse("S#G");
  save(level, folder / "氷.JSON");
  EXPECT_EQ(read_file(folder / "氷.JSON"), to_json(level) + "\n");
  EXPECT_THROW(save(level, folder / "a.docx"), Error);
  PackWriter single(folder / "b.json");
  single.add(level);
  EXPECT_THROW(single.add(level), Error);
}

/// The file after a wall is put at [0, 1] and the one at [1, 1] is removed.
std::string edited(const std::string& name, const std::string& text, const std::string& legend = "",
                   const Settings& flags = {}) {
  const Folder folder;
  write_file(folder / name, text);
  Level level = load(folder / name, {.legend = legend});
  level.settings.override_with(flags);
  level.board.set_tile({0, 1}, Tile::wall);
  level.board.set_tile({1, 1}, Tile::floor);
  save_edited(level, folder / name, folder / name, {.legend = legend});
  return read_file(folder / name);
}

TEST(SaveEdited, KeepsTheLegendAndTheLayout) {
  EXPECT_EQ(edited("a.txt", "Level 1\r\n  R..\r\n  .DG\r\n"), "Level 1\r\n  RD.\r\n  ..G\r\n");
  EXPECT_EQ(edited("a.py", "g = [[2, 0, 0],\n     [0, 10, 3]]", "0=.,10=#,2=S,3=G"),
            "g = [[2, 10, 0],\n     [0, 0, 3]]");
  EXPECT_EQ(edited("a.json", "{ \"grid\": [\"S..\",\n \".#G\"] }"),
            "{ \"grid\": [\"S#.\",\n \"..G\"] }");
  EXPECT_EQ(edited("a.txt", "┌───┬───┐\n│ S     │\n├   ┼   ┤\n│ G   # │\n└───┴───┘\n"),
            "┌───┬───┐\n│ S   # │\n├   ┼   ┤\n│ G   . │\n└───┴───┘\n");
  EXPECT_EQ(edited("a.csv", ",0,1\n0,S,0\n1,G,1\n", "0=.,1=#"), ",0,1\n0,S,1\n1,G,0\n");
  EXPECT_EQ(edited("a.map", "type octile\nheight 2\nwidth 2\nmap\nT.\n.T\n", "", {Rules::dig}),
            "type octile\nheight 2\nwidth 2\nmap\nT@\n..\n");
}

TEST(SaveEdited, KeepsTheSettingsThatTheEditWasFor) {
  EXPECT_EQ(edited("a.txt", "S..\n.0F\n", "", {.arrive = Arrive::touch}),
            "arrive: touch\nS0.\n..F\n");
  EXPECT_EQ(edited("a.txt", "rules: walk\ns..\n.#g\n", "", {Rules::dig}), "rules: dig\ns#.\n..g\n");
}

TEST(SaveEdited, NeverPutsOneLevelInPlaceOfItsPack) {
  const Folder folder;
  write_file(folder / "a.txt", "SG\n\nGS\n");
  EXPECT_THROW(save_edited(parse("SG"), folder / "a.txt", folder / "a.txt"), Error);
  save_edited(parse("SG"), folder / "a.txt", folder / "b.txt");
  EXPECT_EQ(read_file(folder / "b.txt"), "SG\n");
}

}  // namespace
}  // namespace carom::test
