#include "core/support/files.h"
#include "tests/app/program.h"
#include "tests/app/stand_in.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QDir>
#include <QProcess>
#include <QScopeGuard>
#include <QTemporaryDir>

namespace asmheat::test {

namespace {

class GateTest : public QObject
{
    Q_OBJECT

    static QByteArray git(const QString& arguments)
    {
        QProcess process;
        process.start(u"git"_s, u"-c user.name=test -c user.email=test@example.org %1"_s.arg(arguments).split(u' '));
        process.waitForFinished();
        return process.readAllStandardOutput();
    }

private Q_SLOTS:
    void onlyAClearSlowdownOverTheLimitFailsTheGate()
    {
        const QTemporaryDir folder;
        const auto statusFor = [&folder](const std::vector<double>& scores, const QByteArray& method = "run") {
            writeFile(folder.filePath(u"a.log"_s),
                      scoresText("run", {100, 101, 99}) + scoresText("walk", {5, 5.1, 4.9}))
                .value();
            writeFile(folder.filePath(u"b.log"_s), scoresText(method, scores)).value();
            return runAsmheat({u"diff"_s, folder.filePath(u"a.log"_s), folder.filePath(u"b.log"_s),
                               u"--fail-if-slower=10"_s, u"--markdown"_s})
                .status;
        };
        QCOMPARE(statusFor({120, 121, 119}), 3);
        QCOMPARE(statusFor({106, 107, 105}), 0);
        QCOMPARE(statusFor({60, 120, 180}), 0);
        QCOMPARE(statusFor({120, 121, 119}, "other"), 1);
    }

    void anotherCommitIsRecordedInACopy()
    {
        const StandIn standIn;
        const auto restore = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QDir::setCurrent(standIn.project());
        for (const QString& command : {u"init"_s, u"add ."_s, u"commit -m first"_s})
            git(command);
        standIn.write(u"pom.xml"_s, "edited");
        const auto recordAgainst = [](const QString& commit, const QString& build) {
            return runAsmheat({u"record"_s, u"--vs-commit"_s, commit, u"--build"_s, build, u"--fail-if-slower=5"_s,
                               u"target/benchmarks.jar"_s});
        };
        QVERIFY(recordAgainst(u"nowhere"_s, u"true"_s).err.contains(u"has no commit"_s));
        QVERIFY(recordAgainst(u"HEAD"_s, u"grep edited pom.xml"_s).err.contains(u"The build of commit"_s));
        QVERIFY(standIn.calls().isEmpty());

        QCOMPARE(recordAgainst(u"HEAD"_s, u"true"_s).status, 0);
        QCOMPARE(standIn.calls().size(), 2);
        QCOMPARE(git(u"status --short"_s), " M pom.xml\n");
        QVERIFY(standIn.leftNothing());
    }
};

const bool isGateTestRegistered = registerTest<GateTest>();

} // namespace

} // namespace asmheat::test

#include "gate_test.moc"
