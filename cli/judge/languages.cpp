#include "judge/languages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <utility>

#include "carom/error.hpp"
#include "support/ascii.hpp"

namespace carom::judge {
namespace {

// Each wrapper prints a line break and then the result, after whatever the function printed.
// LeetCode, unlike the other judges, also imports the common libraries for a solution.

constexpr std::string_view java_imports =
    "import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; "
    "import java.util.stream.*; ";

constexpr std::string_view java_wrapper = R"(import java.io.*;
class CaromWrapper {
  static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
  static boolean next(int type) throws IOException {
    while (in.nextToken() != type) if (in.ttype == ']' || in.ttype == in.TT_EOF) return false;
    return true;
  }
  static int number() throws IOException { next(in.TT_NUMBER); return (int) in.nval; }
  static int[] numbers() throws IOException {
    java.util.List<Integer> list = new java.util.ArrayList<>();
    while (next(in.TT_NUMBER)) list.add((int) in.nval);
    int[] array = new int[list.size()];
    for (int i = 0; i < array.length; i++) array[i] = list.get(i);
    return array;
  }
  static int[][] matrix() throws IOException {
    java.util.List<int[]> list = new java.util.ArrayList<>();
    for (next('['); next('['); ) list.add(numbers());
    return list.toArray(new int[0][]);
  }
  static String[] strings() throws IOException {
    java.util.List<String> list = new java.util.ArrayList<>();
    while (next('"')) list.add(in.sval);
    return list.toArray(new String[0]);
  }
  static void print(Object result) { System.out.println(); System.out.println(result); }
  public static void main(String[] words) throws Exception {
)";

constexpr std::string_view python_wrapper = R"(import builtins, json, os, re, sys
function, libraries = sys.argv[1], sys.argv[2].split()
for name in libraries:
    library = __import__(name)
    for key, value in {name: library, **vars(library)}.items():
        vars(builtins).setdefault(key, value)
    builtins.sys = sys
    sys.setrecursionlimit(1_000_000)
arguments = json.loads("[" + re.sub(r"\w+ =", "", os.pread(0, 1 << 24, 0).decode()) + "]")
import solution
owner = solution.Solution() if hasattr(solution, "Solution") else solution
print("", getattr(owner, function)(*arguments), sep="\n")
)";

constexpr std::string_view cpp_wrapper = R"(#include <iomanip>
#include <iostream>
#include <string>
#include <tuple>
#include <vector>
namespace carom_wrapper {
using number = int;
using numbers = std::vector<int>;
using matrix = std::vector<numbers>;
using strings = std::vector<std::string>;
void take(int& value) {
  while (std::cin.peek() < '0' || std::cin.peek() > '9') std::cin.ignore();
  std::cin >> value;
}
void take(std::string& value) { std::cin >> std::quoted(value); }
template <class Item> void take(std::vector<Item>& list) {
  std::cin.ignore(1000, '[');
  do take(list.emplace_back()); while (std::cin.get() == ',');
}
template <class Function> void call(Function function) {
  std::tuple<CAROM_ARGUMENTS> arguments;
  std::apply([](auto&... each) { (take(each), ...); }, arguments);
  const auto result = std::apply(function, arguments);
  std::cout << std::endl << std::boolalpha << result << std::endl;
}
}
#define main solution_main
#include "solution.cpp"
#undef main
signed main() { carom_wrapper::call([](auto&... each) { return CAROM_FUNCTION(each...); }); }
)";

bool is_leetcode(const Problem& problem) { return problem.notation == Notation::matrix; }

/// The wrappers' names for the kinds of the function's arguments, each followed by `suffix`.
std::string argument_kinds(const Problem& problem, std::string_view suffix) {
  std::string kinds = fmt::format("{}{}", is_leetcode(problem) ? "matrix" : "strings", suffix);
  if (problem.takes(Parameter::breaks)) kinds += fmt::format(", number{}", suffix);
  if (problem.ends == Ends::listed) kinds += fmt::format(", numbers{0}, numbers{0}", suffix);
  return kinds;
}

/// Removes the next word or sign from Java or C++ code, passing comments and literals.
std::string_view take_token(std::string_view& code) {
  const auto in_word = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || !is_ascii(c);
  };
  while (!code.empty()) {
    const std::string_view before = code;
    std::size_t size = 1;
    if (code.starts_with("//")) {
      size = code.find('\n');
    } else if (code.starts_with("/*")) {
      size = std::min(code.find("*/", 2), code.size()) + 2;
    } else if (is_quote(code[0])) {
      while (size < code.size() && code[size] != code[0] && code[size] != '\n') {
        size += code[size] == '\\' ? 2 : 1;
      }
      ++size;
    } else if (!is_space(code[0])) {
      while (in_word(code[0]) && size < code.size() && in_word(code[size])) ++size;
      code.remove_prefix(size);
      return before.substr(0, size);
    }
    code.remove_prefix(std::min(size, code.size()));
  }
  return {};
}

bool mentions(std::string_view code, std::string_view word) {
  while (!code.empty()) {
    if (take_token(code) == word) return true;
  }
  return false;
}

BuildRecipe java_recipe(const Problem& problem, std::string code) {
  // The compiler wants a public class in a file of its name, and a package in a folder of its name.
  std::string_view rest = code;
  if (const std::string_view first = take_token(rest); first == "package") {
    const auto begin = code.begin() + (first.data() - code.data());
    const auto end = std::find(begin, code.end(), ';');
    std::replace_if(begin, end == code.end() ? end : end + 1, std::not_fn(is_space), ' ');
  }
  const std::string_view method = problem.function.empty() ? "main" : problem.function;
  std::string current;
  std::string owner;
  std::string file;
  bool is_public = false;
  rest = code;
  for (int depth = 0; !rest.empty();) {
    const std::string_view token = take_token(rest);
    depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    if (depth == 1 && token == method && owner != "Main") owner = current;
    is_public |= depth == 0 && token == "public";
    if (depth == 0 && token == "class") current = take_token(rest);
    if (depth == 1 && std::exchange(is_public, false)) file = current;
  }
  // Where the braces do not match, the compiler says so best.
  if (owner.empty()) owner = problem.function.empty() ? "Main" : "Solution";
  file = (file.empty() ? owner : file) + ".java";

  BuildRecipe recipe{
      .files = {{file, fmt::format("{}{}", is_leetcode(problem) ? java_imports : "", code)}},
      .compile = {"javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8",
                  "-nowarn", "-cp", ".", "./" + file},
      .run = {"java", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=1", "-cp",
              ".", owner}};
  if (!problem.function.empty()) {
    recipe.files["CaromWrapper.java"] =
        fmt::format("{}    print(new {}().{}({}));\n  }}\n}}\n", java_wrapper, owner, method,
                    argument_kinds(problem, "()"));
    recipe.compile.emplace_back("CaromWrapper.java");
    recipe.run.back() = "CaromWrapper";
  }
  return recipe;
}

BuildRecipe python_recipe(const Problem& problem, std::string code) {
  BuildRecipe recipe{.files = {{"solution.py", std::move(code)}},
                     .run = {"python3", "solution.py"}};
  if (!problem.function.empty()) {
    recipe.files["wrapper.py"] = python_wrapper;
    recipe.run = {
        "python3", "wrapper.py", std::string(problem.function),
        is_leetcode(problem) ? "collections heapq bisect itertools functools math typing" : ""};
  }
  return recipe;
}

BuildRecipe cpp_recipe(const Problem& problem, std::string code) {
  const bool in_class = mentions(code, "Solution");
  // With the assertions, an index out of range is a crash on every run, not a wrong answer on some.
  BuildRecipe recipe{.files = {{"solution.cpp", std::move(code)}},
                     .compile = {"g++", "-std=gnu++20", "-O2", "-w", "-DONLINE_JUDGE",
                                 "-D_GLIBCXX_ASSERTIONS", "-o", "solution", "solution.cpp"},
                     .run = {"./solution"}};
  if (!problem.function.empty()) {
    recipe.files["wrapper.cpp"] = fmt::format(
        "{}#define CAROM_ARGUMENTS {}\n#define CAROM_FUNCTION {}{}\n{}",
        is_leetcode(problem) ? "#include <bits/stdc++.h>\nusing namespace std;\n" : "",
        argument_kinds(problem, ""), in_class ? "Solution()." : "", problem.function, cpp_wrapper);
    recipe.compile.back() = "wrapper.cpp";
  }
  return recipe;
}

using RecipeMaker = BuildRecipe (*)(const Problem&, std::string);

RecipeMaker maker_for(const std::string& file) {
  const std::string ending = lower_case(std::filesystem::path(file).extension().string());
  if (ending == ".java") return java_recipe;
  if (ending == ".py") return python_recipe;
  return ending == ".cpp" || ending == ".cc" || ending == ".cxx" ? cpp_recipe : nullptr;
}

}  // namespace

bool is_source_name(const std::string& file) { return maker_for(file) != nullptr; }

BuildRecipe recipe_for(const Problem& problem, const std::string& file, std::string code) {
  const RecipeMaker make = maker_for(file);
  if (!problem.function.empty() && !mentions(code, problem.function)) {
    throw Error(fmt::format("there is no function '{}', which {} calls; a whole program that reads "
                            "the input can be tested with: --test -- COMMAND...",
                            problem.function, problem.name),
                {file});
  }
  if (problem.function.empty() && make != python_recipe && !mentions(code, "main")) {
    throw Error(fmt::format("there is no 'main'; {} takes a whole program, which reads standard "
                            "input and prints the answer",
                            problem.name),
                {file});
  }
  return make(problem, std::move(code));
}

}  // namespace carom::judge
