#pragma once

#include "core/support/error.h"

#include <QStringList>

namespace asmheat {

/// The user's arguments for JMH, or a command that ends in them, without those that asmheat must merge with its own.
struct JmhArguments
{
    /// Refuses those with which nothing could be recorded. `first` is the index of the first word that may be JMH's.
    static Result<JmhArguments> parse(const QStringList& words, qsizetype first = 0);

    /// The value of `-prof`. The user's options win, but for where the files are saved.
    QString profiler(const QString& events, const QString& hotSpotLog, const QString& samples) const;
    /// The events that the user gave perfasm, if any.
    QString events() const;

    QStringList rest;
    QStringList perfasmOptions;
    /// Of `-jvmArgsAppend`.
    std::optional<QStringList> appendedFlags;
    /// The first word that chooses benchmarks.
    QString pattern;
};

/// `-jvmArgsAppend` and its value.
QStringList appendingFlags(const QStringList& flags);

} // namespace asmheat
