#pragma once

#include "core/compare/side.h"

namespace asmheat {

/// Compilations that face each other. One side may be empty.
using Group = Sides<IndexRange>;

/// Reorders the compilations of both sides so that those which belong together are neighbours, hottest group first.
/// They belong together by method, by one being inlined into the other, or else by content.
std::vector<Group> pairCompilations(Side& left, Side& right);

/// The methods that have a compilation of their own on one side, and on the other are only inlined into hot code.
std::vector<Method> calledButInlinedIn(const Side& called, const Side& inlined);

using BenchmarkPair = Sides<std::optional<int>>;

/// By name, mode and parameters, in the left log's order and then the right's. Logs of one benchmark each always pair.
std::vector<BenchmarkPair> pairBenchmarks(const Log& left, const Log& right);
/// The same, among some benchmarks of each log.
std::vector<BenchmarkPair> pairBenchmarks(const Log& left, const std::vector<int>& ofLeft, const Log& right,
                                          const std::vector<int>& ofRight);

/// Whether they have one method's name, one mode and the same parameters.
bool areNamesakes(const Benchmark& one, const Benchmark& other);

bool shareBenchmarks(const Log& one, const Log& other);

/// Whether all that the log holds is two snippets, or two runs of one benchmark, both with code.
bool holdsBeforeAndAfter(const Log& log);

} // namespace asmheat
