#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

// What the figures that we draw ourselves share.
namespace grundy::detail {

/// Okabe and Ito's colour-blind-safe palette.
constexpr auto palette = std::to_array<std::string_view>(
    {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#F0E442", "#666666"});

class Svg {
 public:
  enum class Anchor : std::uint8_t { start, middle, end };

  Svg(double width, double height);

  /// `y` is the middle of the line of text. `extra` holds further attributes.
  void text(double x, double y, std::string_view words, Anchor anchor = Anchor::middle,
            std::string_view extra = "");
  void line(double x1, double y1, double x2, double y2, std::string_view colour = "#444",
            std::string_view extra = "");
  void rectangle(double x, double y, double width, double height, std::string_view fill);
  void add(std::string_view element) { body_.append(element).append("\n"); }
  void title(std::string_view words);

  [[nodiscard]] std::string finish() const { return body_ + "</svg>\n"; }

 private:
  double width_;
  std::string body_;
};

/// Round numbers from `low` to `high`, about `count` of them; whole ones if `whole`.
[[nodiscard]] std::vector<double> ticks_between(double low, double high, int count, bool whole);
[[nodiscard]] std::string tick_text(double tick);

/// Refuses a file name that does not end in .svg.
void require_svg_name(const std::string& path);

}  // namespace grundy::detail
