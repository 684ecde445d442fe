#pragma once

#include "core/code/idioms/idiom.h"
#include "core/code/isa/fences.h"

#include <QString>

namespace asmheat {

struct IdiomWords
{
    /// As in `dump`.
    QStringView name;
    QStringView title;
    QStringView explanation;
};

const IdiomWords& wordsOf(Idiom idiom);
/// More exact than the explanation of `Idiom::Fence`.
QStringView explanationOf(FenceKind kind);

/// An uncommon trap's reason, such as `range check`. Empty where the number is not known for that JVM, which is named
/// as in JMH's header.
QString nameOfReason(int reason, const QString& vmVersion);

} // namespace asmheat
