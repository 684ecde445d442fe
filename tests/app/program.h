#pragma once

#include <QJsonObject>
#include <QStringList>

namespace asmheat::test {

struct Outcome
{
    /// -1 for a crash.
    int status;
    QString out;
    QString err;

    QJsonObject json() const;
};

/// Runs the real program without a display.
Outcome runAsmheat(const QStringList& arguments, const QByteArray& input = {});

} // namespace asmheat::test
