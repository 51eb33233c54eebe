#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "carom/error.hpp"
#include "carom/level.hpp"
#include "carom/names.hpp"
#include "model/game.hpp"
#include "support/text.hpp"

namespace carom {
namespace {

constexpr std::array<std::string_view, 2> truth_names{"false", "true"};

std::span<const std::string_view> names_for(Rules /*kind*/) { return rules_names; }
std::span<const std::string_view> names_for(Arrive /*kind*/) { return arrive_names; }
std::span<const std::string_view> names_for(Edge /*kind*/) { return edge_names; }
std::span<const std::string_view> names_for(Minimize /*kind*/) { return minimize_names; }
std::span<const std::string_view> names_for(Win /*kind*/) { return win_names; }
std::span<const std::string_view> names_for(Push /*kind*/) { return push_names; }
std::span<const std::string_view> names_for(Diagonal /*kind*/) { return diagonal_names; }
std::span<const std::string_view> names_for(bool /*kind*/) { return truth_names; }

std::string one_of(std::span<const std::string_view> names) {
  std::string list(names.front());
  for (std::size_t i = 1; i < names.size(); ++i) {
    list += i + 1 < names.size() ? ", " : " or ";
    list += names[i];
  }
  return list;
}

template <class Value>
void read_value(std::string_view key, std::string_view text, std::optional<Value>& field) {
  const auto names = names_for(Value{});
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) {
    throw Error(fmt::format("{} cannot be {}; use {}", key, quote(text), one_of(names)));
  }
  field = static_cast<Value>(found - names.begin());
}

void read_value(std::string_view key, std::string_view text, std::optional<std::int64_t>& field) {
  const std::optional<std::int64_t> number = parse_integer(text);
  if (!number || *number < 0) {
    throw Error(fmt::format("{} cannot be {}; use a whole number, 0 or more", key, quote(text)));
  }
  field = number;
}

template <class Value>
std::string write_value(Value value) {
  return std::string(names_for(value)[static_cast<std::size_t>(value)]);
}

std::string write_value(std::int64_t value) { return std::to_string(value); }

/// Calls `visit` with each key and its member.
template <class Visit>
void for_each_setting(Visit visit) {
  visit(setting_keys[0], &Settings::rules);
  visit(setting_keys[1], &Settings::arrive);
  visit(setting_keys[2], &Settings::edge);
  visit(setting_keys[3], &Settings::minimize);
  visit(setting_keys[4], &Settings::max_moves);
  visit(setting_keys[5], &Settings::max_breaks);
  visit(setting_keys[6], &Settings::must_turn);
  visit(setting_keys[7], &Settings::win);
  visit(setting_keys[8], &Settings::push);
  visit(setting_keys[9], &Settings::diagonal);
}

void check_key(std::string_view key) {
  if (std::ranges::find(setting_keys, key) == setting_keys.end()) {
    throw Error(fmt::format("unknown setting {}; use {}", quote(key), one_of(setting_keys)));
  }
}

bool on_foot(Rules rules) { return rules == Rules::walk || rules == Rules::dig; }
bool can_break(Rules rules) { return on_foot(rules) || rules == Rules::curling; }

void check_meaning(const Settings& settings, Rules rules) {
  const auto refuse = [rules](std::string_view what, std::string_view why) {
    throw Error(fmt::format("{} has no meaning under {}: {}", what, name_of(rules), why));
  };
  if (on_foot(rules)) {
    if (settings.arrive) refuse("arrive", "a walker wins by stepping on the goal");
    if (settings.must_turn == true) refuse("must_turn", "it is a rule for sliding pieces");
  }
  if (rules == Rules::tilt) {
    if (settings.edge == Edge::wrap) refuse("edge wrap", "nothing would stop the pieces");
    if (settings.win == Win::shape) refuse("win shape", "the goals are places on the board");
  }
  if (rules != Rules::walk) {
    if (settings.diagonal > Diagonal::never)
      refuse("diagonal",
             "only a walker that breaks no walls steps diagonally; set the rules to walk");
    if (settings.minimize == Minimize::cost)
      refuse("minimize cost", "only a walk has a cost for each step");
  }
  if (!can_break(rules)) {
    constexpr std::string_view why = "walls break only under walk, dig and curling";
    if (settings.max_breaks) refuse("max_breaks", why);
    if (settings.minimize == Minimize::breaks) refuse("minimize breaks", why);
  }
  if (settings.max_moves.value_or(0) < 0) throw Error("max_moves cannot be negative");
  if (settings.max_breaks.value_or(0) < 0) throw Error("max_breaks cannot be negative");
}

}  // namespace

void Settings::set(std::string_view key, std::string_view value) {
  check_key(key);
  for_each_setting([&](std::string_view name, auto member) {
    if (name == key) read_value(key, value, this->*member);
  });
}

std::optional<std::string> Settings::get(std::string_view key) const {
  check_key(key);
  std::optional<std::string> text;
  for_each_setting([&](std::string_view name, auto member) {
    if (name == key && this->*member) text = write_value(*(this->*member));
  });
  return text;
}

void Settings::override_with(const Settings& overrides) {
  if (overrides.rules && overrides.rules != rules.value_or(Rules::slide)) {
    if (on_foot(*overrides.rules)) {
      arrive.reset();
      must_turn.reset();
    }
    if (overrides.rules != Rules::walk) {
      if (diagonal > Diagonal::never) diagonal.reset();
      if (minimize == Minimize::cost) minimize.reset();
    }
    if (!can_break(*overrides.rules)) {
      max_breaks.reset();
      if (minimize == Minimize::breaks) minimize.reset();
    }
  }
  for_each_setting([&](std::string_view /*name*/, auto member) {
    if (overrides.*member) this->*member = overrides.*member;
  });
}

Settings Settings::with_defaults() const {
  Settings full = *this;
  const Rules chosen = rules.value_or(Rules::slide);
  check_meaning(*this, chosen);
  full.rules = chosen;
  full.edge = edge.value_or(chosen == Rules::curling ? Edge::fall : Edge::wall);
  full.minimize = minimize.value_or(chosen == Rules::dig ? Minimize::breaks : Minimize::moves);
  if (diagonal > Diagonal::never) full.minimize = minimize.value_or(Minimize::cost);
  if (chosen == Rules::walk) full.max_breaks = max_breaks.value_or(0);
  if (!on_foot(chosen)) {
    full.arrive = arrive.value_or(chosen == Rules::slide ? Arrive::stop : Arrive::touch);
    full.must_turn = must_turn.value_or(false);
  }
  return full;
}

RuleSet::RuleSet(const Settings& settings) {
  const Settings full = settings.with_defaults();
  rules = *full.rules;
  arrive = full.arrive.value_or(Arrive::touch);
  edge = *full.edge;
  minimize = walking() && full.minimize == Minimize::distance ? Minimize::moves : *full.minimize;
  max_moves = full.max_moves.value_or(unlimited);
  max_breaks = full.max_breaks.value_or(unlimited);
  must_turn = full.must_turn.value_or(false);
  win = full.win.value_or(Win::any);
  push = full.push.value_or(Push::shove);
  diagonal = full.diagonal.value_or(Diagonal::never);
}

}  // namespace carom
