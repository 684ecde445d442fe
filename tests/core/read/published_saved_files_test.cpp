#include "core/read/load.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QDir>

namespace asmheat::test {

namespace {

class PublishedSavedFilesTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        if (!hasCorpus())
            QSKIP("The corpus is absent.");
    }

    void everyRunTakesItsOwnFilesAndRefusesThoseOfTheRunBefore()
    {
        QStringList stems;
        for (const auto* folder : {"recorded", "causes", "../cases"}) {
            const QFileInfoList files = QDir(corpusPath(QLatin1StringView(folder))).entryInfoList({u"*.perf.xz"_s});
            for (const QFileInfo& file : files)
                stems << file.dir().filePath(file.baseName());
        }
        QStringList others;
        for (const QString& stem : std::as_const(stems)) {
            const QString path = stem + u".log"_s;
            const QStringList own{stem + u".hotspot.log.xz"_s, stem + u".perf.xz"_s};
            // Under no name, a log finds no files by itself.
            const QByteArray run = contentsOf(path);
            QCOMPARE(parseLog({}, run, {.savedFiles = own}).error_or(Error()).text(), QString());
            QCOMPARE(parseLog({}, run, {.savedFiles = {own.back()}}).error_or(Error()).text(), QString());
            for (const auto files = std::exchange(others, own); const QString& other : files)
                QVERIFY2(!parseLog({}, run, {.savedFiles = {other}}), qPrintable(path + u' ' + other));
        }
        QVERIFY(!others.isEmpty());
    }
};

const bool isPublishedSavedFilesTestRegistered = registerTest<PublishedSavedFilesTest>();

} // namespace

} // namespace asmheat::test

#include "published_saved_files_test.moc"
