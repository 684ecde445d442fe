#pragma once

#include "core/model/place.h"
#include "core/present/listing.h"
#include "core/support/text.h"

#include <QJsonObject>
#include <QTest>

/// The corpus holds other people's logs, so it is no part of the project.
#define SKIP_WITHOUT_CORPUS()                                                                                          \
    if (!asmheat::test::hasCorpus())                                                                                   \
    QSKIP("the corpus of real logs is absent: see ASMHEAT_SHARED_LOGS")

namespace asmheat::test {

bool hasCorpus();
/// `recorded/group.log` gives its full path.
QString corpusPath(const QString& name);
/// The names of all logs in the corpus that start with `prefix`.
QStringList corpusNames(const QString& prefix = {});

QByteArray bytesOf(const QString& path);
/// These two end the test program if the log cannot be read.
LogPtr corpusLog(const QString& name);
LogPtr parsed(const QByteArray& text);

ForkRef forkOf(const LogPtr& log, int fork = 0, int benchmark = 0);

/// The hottest compilation of the first fork.
ListingPtr firstListing(const LogPtr& log);
/// The index of the instruction whose address ends in these four digits, or -1.
int indexEnding(const Listing& listing, Address lastDigits);
QJsonObject dumpOf(const Log& log);
bool hasMessage(const Log& log, const QString& part);

inline constexpr Address firstAddress = 0x7f0000001000;

/// A region of instructions four bytes apart. A line may begin with its heat, as in `12.5|inc %eax`, and `@3`
/// stands for the address of the instruction with that index.
QByteArray regionText(const QStringList& lines, int rank = 1, int firstIndex = 0);
/// A whole run in average-time mode, with one fork for each of `reports`, scoring 10, 20, 30… ns/op.
QByteArray runText(const QByteArrayList& reports);
/// A run of one region.
ListingPtr listingOf(const QStringList& lines);

} // namespace asmheat::test
