#pragma once

#include "core/findings/finding.h"
#include "core/pages/fact_page.h"
#include "core/profile/profile.h"

namespace asmheat {

/// Empty for no share.
Cell percentCell(std::optional<double> percent);
Cell mutedCell(const QString& text);
/// With an ellipsis in place of what is too long.
QString elidedTo(qsizetype longest, const QString& text);
/// Leaves out the columns, other than the first, in which no row has any text.
void dropEmptyColumns(FactTable& table);
/// Takes it from the lines of source in that column, and then cuts them to `longest`.
void dropCommonIndent(std::span<std::vector<Cell>> rows, int column, qsizetype longest);
/// Leaves out empty lines, and adds nothing without any others.
void addParagraph(std::vector<Section>& sections, QStringList lines, Paragraph::Tone tone, const QString& title = {});

/// To the first of these instructions, marking those in the same compilation.
Link linkToInstructions(const ForkRef& fork, const InstructionRef& first, std::span<const InstructionRef> all);
/// To the hottest instruction of one of its places, or else to the fork.
Link linkToSite(const ForkRef& fork, const Finding& finding, const Finding::Site& site);
/// To a line of the user's source, with its hottest instruction where the log has one.
Link linkToLine(const ForkRef& fork, const Attribution& attribution, const JavaLine& line);
/// To a node of the call tree, marking its own instructions, or those of what is inlined into it too.
std::optional<Link> linkToNode(const ForkRef& fork, const CallTree& tree, int index, bool withCallees);

/// As much of a line of the user's source as a table has room for.
QString excerptOf(const ForkRef& fork, const JavaLine& line);

/// The forks of these benchmarks on one scale, which spans their scores and at least a third of them.
ForkDots forkDotsOf(std::span<const Benchmark* const> benchmarks);

/// A link that records with that many forks. Absent unless the logs are recordings.
std::optional<Cell> recordMoreForks(const LogPtr& left, const LogPtr& right, std::optional<int> forks);

} // namespace asmheat
