#include "tests/app/program.h"

#include "core/support/text.h"

#include <QJsonDocument>
#include <QProcess>

namespace asmheat::test {

QJsonObject Outcome::json() const
{
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

namespace {

Outcome outcomeOf(const QString& program, const QStringList& arguments, const QByteArray& input)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& variable : {u"DISPLAY"_s, u"WAYLAND_DISPLAY"_s, u"QT_QPA_PLATFORM"_s})
        environment.remove(variable);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool hasExited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace

Outcome runAsmheat(const QStringList& arguments, const QByteArray& input)
{
    return outcomeOf(QStringLiteral(ASMHEAT_PROGRAM), arguments, input);
}

} // namespace asmheat::test
