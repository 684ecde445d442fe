#pragma once

#include "core/compare/comparison.h"
#include "core/model/place.h"
#include "core/profile/listing.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "core/wording/verdict_text.h"

#include <QJsonObject>
#include <QTest>

namespace asmheat::test {

/// Of a file in `tests/data/logs`. An absolute path stays as it is.
QString fixturePath(const QString& name);

/// The corpus beside the checkout holds other people's logs, and so is no part of the project.
bool hasCorpus();
/// `public/a.log` gives its full path.
QString corpusPath(const QString& name);
/// The paths of all logs in the corpus whose name starts with `prefix`.
QStringList corpusPaths(const QString& prefix = {});
/// The paths of all fixtures that are logs, and the `corpusPaths` where the corpus is there.
QStringList everyLog(const QString& prefix = {});

/// These end the test program if the log cannot be read.
LogPtr fixture(const QString& name);
LogPtr publishedLog(const QString& name);
LogPtr parsed(const QByteArray& text);

ForkRef forkOf(const LogPtr& log, int fork = 0, int benchmark = 0);

/// The hottest compilation of the first fork.
ListingPtr firstListing(const LogPtr& log);
/// The index of the instruction whose address ends in these four digits, or -1.
int indexEnding(const Listing& listing, Address lastDigits);
/// The names of the instruction's idioms.
QStringList labelsAt(const Listing& listing, int index);
/// Whether its hot code is all known x86-64, and no jump leads into the middle of an instruction.
bool decodesCleanly(const LogPtr& log);

/// Forks count from 1.
Comparison compareForks(const LogPtr& log, int left, int right);
/// Their typical forks.
Comparison compareLogs(const LogPtr& left, const LogPtr& right);
/// The fixtures `pair-NAME-a.log` and `pair-NAME-b.log`.
Comparison comparePair(const QString& name);
/// Two forks of one region each, as `regionText` writes them.
Comparison compareLines(const QStringList& left, const QStringList& right);

VerdictText verdictTextOf(const Comparison& comparison);
/// The kinds of its findings, heaviest first, with a question mark after each that is only likely.
QStringList findingKindsOf(const ForkRef& fork);

/// The first fork of the benchmark whose name ends so.
ForkRef forkNamed(const LogPtr& log, const QString& method);
/// What `explain --json` says of its benchmark.
QJsonObject explanationJsonOf(const ForkRef& fork);
/// In the `lines` of that, or of one of its `working_threads`.
double percentOfLine(const QJsonObject& explanation, int line);

QJsonObject dumpOf(const LogPtr& log);
bool hasMessage(const Log& log, const QString& part);

inline constexpr Address firstAddress = 0x7f0000001000;

/// A region of instructions four bytes apart. A line may begin with its heat, as in `12.5|inc %eax`, and `@3`
/// stands for the address of the instruction with that index.
QByteArray regionText(const QStringList& lines, int rank = 1, int firstIndex = 0);
/// The same, as the only region of that method's compilation.
QByteArray methodText(const QByteArray& method, const QStringList& lines, int rank);
/// A whole run in average-time mode, with one fork for each of `reports`, scoring 10, 20, 30… ns/op.
QByteArray runText(const QByteArrayList& reports);
/// The text of one benchmark without a profile, with a fork of one iteration for each score in ns/op.
QByteArray scoresText(const QByteArray& method, const std::vector<double>& scores, const QByteArray& parameters = {});
/// Fork N has the loop of shape N modulo `shapes`. Later forks print more cold code around it.
QByteArray runOfShapes(int forks, int shapes);
/// A run of one region.
ListingPtr listingOf(const QStringList& lines);

} // namespace asmheat::test
