#pragma once

// The whole public interface, but for <grundy/boost_graph.hpp>. Nothing in `grundy::detail` is part of it.

#include <grundy/analysis.hpp>
#include <grundy/answer.hpp>
#include <grundy/calculator.hpp>
#include <grundy/chart.hpp>
#include <grundy/check.hpp>
#include <grundy/choice.hpp>
#include <grundy/database.hpp>
#include <grundy/datum.hpp>
#include <grundy/define.hpp>
#include <grundy/draw.hpp>
#include <grundy/error.hpp>
#include <grundy/exact_match.hpp>
#include <grundy/features.hpp>
#include <grundy/find.hpp>
#include <grundy/game.hpp>
#include <grundy/graph.hpp>
#include <grundy/guess.hpp>
#include <grundy/limits.hpp>
#include <grundy/loopy_value.hpp>
#include <grundy/match.hpp>
#include <grundy/misere.hpp>
#include <grundy/moves.hpp>
#include <grundy/operators.hpp>
#include <grundy/period.hpp>
#include <grundy/picture.hpp>
#include <grundy/play.hpp>
#include <grundy/position_report.hpp>
#include <grundy/quotient.hpp>
#include <grundy/rational.hpp>
#include <grundy/report.hpp>
#include <grundy/strategy.hpp>
#include <grundy/sweep.hpp>
#include <grundy/tabulate.hpp>
#include <grundy/value.hpp>
