#pragma once

#include "core/support/error.h"

#include <QStringList>

#include <vector>

namespace asmheat {

/// The user's arguments for JMH, or a command that ends in them, read as JMH reads them.
struct JmhArguments
{
    struct Argument
    {
        /// In full and without its dash. Empty for any other word.
        QString option;
        QString value;
        /// As the user wrote it.
        QStringList words;
    };

    /// `first` is the index of the first word that may be JMH's.
    JmhArguments(const QStringList& words, qsizetype first);

    QStringList words() const;
    /// Empty for none.
    QString lastValueOf(QStringView option) const;
    /// Puts it in place of any that it has.
    void set(const QString& option, const QString& value);
    /// Takes out `-prof perfasm`, and gives its options.
    QStringList takePerfasm();
    /// The first word that chooses benchmarks.
    QString pattern() const;
    /// Refuses the first with which nothing could be recorded.
    Result<void> checkRecordable() const;

    /// The words before JMH's own.
    QStringList launcher;
    std::vector<Argument> all;
};

} // namespace asmheat
