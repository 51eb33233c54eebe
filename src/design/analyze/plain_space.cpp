#include <optional>

#include "design/analyze/space.hpp"
#include "model/step.hpp"
#include "solve/position_table.hpp"

namespace carom::analysis {
namespace {

class PlainSpace final : public Space {
 public:
  PlainSpace(const Game& game, Budget& budget)
      : Space(budget), game_(game), budget_(budget), layout_(game.board()) {}

  void restart() override {
    table_.emplace(game_, budget_, game_.rules().max_breaks != unlimited);
    table_->insert(game_.start());
    won_.assign(1, game_.is_won(game_.start()) ? 1 : 0);
  }

  void expand(Node node, Node* targets, std::uint32_t* weights) override {
    const Position from = (*table_)[node];
    Position position = from;
    const std::span<const Move> moves = game_.moves();
    for (std::size_t move = 0; move < moves.size(); ++move) {
      const Step made = step(game_, position, moves[move]);
      count_work(made.distance);
      targets[move] = no_node;
      if (!made.legal()) continue;
      const auto [id, is_new] = table_->insert(position);
      if (is_new) won_.push_back(made.outcome == Outcome::won ? 1 : 0);
      targets[move] = id;
      if (weights != nullptr) weights[move] = weight_of(made);
      position = from;
    }
  }

  void touch(Node node, std::size_t move, CellSet& cells) override {
    Position position = (*table_)[node];
    trail_.entered.clear();
    trail_.obstacles.clear();
    count_work(step(game_, position, game_.moves()[move], &trail_).distance);
    for (const Trail::Entry& entry : trail_.entered) cells.insert(layout_.spot(entry.at));
    for (const Cell at : trail_.obstacles) cells.insert(layout_.spot(at));
  }

  void locate(Node node, CellSet& cells) const override {
    const Position position = (*table_)[node];
    for (std::size_t piece = 0; piece < game_.piece_count(); ++piece) {
      cells.insert(layout_.spot(position.pieces[piece]));
    }
  }

 private:
  [[nodiscard]] std::uint32_t weight_of(const Step& made) const {
    if (game_.rules().minimize == Minimize::breaks) return made.broken ? 1 : 0;
    return static_cast<std::uint32_t>(made.distance);
  }

  // A few slides on a huge board take as long as thousands on a small one.
  void count_work(std::int64_t distance) {
    work_ += distance + 8;
    if (work_ < 1 << 16) return;
    work_ = 0;
    budget_.poll();
  }

  const Game& game_;
  Budget& budget_;
  Layout layout_;
  std::optional<PositionTable> table_;
  Trail trail_;
  std::int64_t work_ = 0;
};

}  // namespace

std::unique_ptr<Space> make_plain_space(const Game& game, Budget& budget) {
  return std::make_unique<PlainSpace>(game, budget);
}

}  // namespace carom::analysis
