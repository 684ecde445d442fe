#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace asmheat::test {

namespace {

class FolderOrderTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aFolderIncludesOnlyThoseBeforeIt()
    {
        QStringList order = QString::fromUtf8(ASMHEAT_CORE_FOLDERS).split(u' ');
        for (QString& folder : order)
            folder.prepend(u"core/"_s);
        order << u"widgets"_s << u"app"_s;
        const auto rankOf = [&order](const QString& path) {
            return order.indexOf(path.section(u'/', 0, path.startsWith(u"core/") ? 1 : 0));
        };

        static const QRegularExpression include(u"#include \"(.+\\.h)\""_s);
        const QDir checkout(fixturePath(u"../../.."_s));
        int includes = 0;
        for (const QString& layer : {u"core"_s, u"widgets"_s, u"app"_s}) {
            for (QDirIterator files(checkout.filePath(layer), {u"*.h"_s, u"*.cpp"_s}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 files.hasNext();) {
                const QString path = checkout.relativeFilePath(files.next());
                QVERIFY2(rankOf(path) >= 0, qPrintable(path + u" is in no folder of the order"_s));
                for (const auto& match : include.globalMatch(QString::fromUtf8(contentsOf(files.filePath())))) {
                    const qsizetype rank = rankOf(match.captured(1));
                    QVERIFY2(rank >= 0 && rank <= rankOf(path), qPrintable(path + u": "_s + match.captured()));
                    ++includes;
                }
            }
        }
        QCOMPARE_GT(includes, 0);
    }
};

const bool isFolderOrderTestRegistered = registerTest<FolderOrderTest>();

} // namespace

} // namespace asmheat::test

#include "folder_order_test.moc"
