#include "tests/support/registry.h"

#include "tests/support/logs.h"

#include <QFileInfo>

#include <map>

namespace asmheat::test {

namespace {

/// CTest shows a test that exits with this as skipped.
constexpr int skippedStatus = 77;

bool lacksItsLogs(const QString& name)
{
    const bool lacks = name.startsWith(u"published_") && !hasCorpus();
    if (lacks)
        qWarning().noquote() << name << "is skipped, since there is no corpus at" << corpusPath({});
    return lacks;
}

std::map<QString, TestFactory>& tests()
{
    static std::map<QString, TestFactory> registered;
    return registered;
}

} // namespace

bool registerTest(const char* file, TestFactory factory) noexcept
{
    return tests().emplace(QFileInfo(QString::fromUtf8(file)).baseName(), factory).second;
}

int runTests(QStringList arguments)
{
    if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");
    if (const auto named = tests().find(arguments.value(1)); named != tests().end()) {
        arguments.removeAt(1);
        return lacksItsLogs(named->first) ? skippedStatus : std::min(QTest::qExec(named->second().get(), arguments), 1);
    }
    int failures = 0;
    for (const auto& [name, factory] : tests())
        failures += lacksItsLogs(name) ? 0 : QTest::qExec(factory().get(), arguments);
    return failures == 0 ? 0 : 1;
}

} // namespace asmheat::test
