#include "core/read/load.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

class PublishedStacksTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        if (!hasCorpus())
            QSKIP("The corpus is not there.");
    }

    void linesHaveTheSharesThatJfrPrintGives()
    {
        using Shares = std::map<int, double>;
        const std::map<QString, Shares> expected{
            {u"three-calls-17"_s, {{39, 60.2}, {40, 30.6}, {41, 9.1}}},
            {u"three-calls-25"_s, {{39, 59.2}, {40, 30.2}, {41, 10.5}}},
            {u"invoice-17"_s, {{52, 38.4}, {50, 35.4}, {51, 14.5}, {53, 5.7}, {55, 3.9}}},
            {u"invoice-25"_s, {{50, 43.6}, {51, 21.1}, {52, 17.4}, {55, 6.7}, {53, 6.6}}},
            {u"beside-auditor-17"_s, {{83, 99.3}}},
            {u"polling-25"_s, {{105, 99.7}}}};
        for (const auto& [name, shares] : expected) {
            const QString stem = corpusPath(u"stacks/"_s + name);
            const LogPtr log =
                loadLog(stem + u".log"_s, {.savedFiles = {stem + u".jfr"_s, stem + u".hotspot.log.xz"_s}}).value();
            const QJsonObject json = explanationJsonOf(forkOf(log));
            for (const auto& [line, percent] : shares)
                QVERIFY2(std::abs(percentOfLine(json, line) - percent) < 2, qPrintable(name));
        }
    }
};

const bool isPublishedStacksTestRegistered = registerTest<PublishedStacksTest>();

} // namespace

} // namespace asmheat::test

#include "published_stacks_test.moc"
