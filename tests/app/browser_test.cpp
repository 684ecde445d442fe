#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/export/exporter.h"

#include <QHostAddress>
#include <QProcess>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTemporaryDir>
#include <QTest>

namespace asmheat::test {

namespace {

class BrowserTest : public QObject
{
    Q_OBJECT

    /// Runs in the page, and leaves what it found in the title.
    static constexpr std::string_view probe = R"(<script>onload = () => {
    const box = element => element.getBoundingClientRect();
    const row = digits => document.querySelector(`.row[id$="${digits}"]`);
    const meets = (element, y) => Math.abs((box(element).top + box(element).bottom) / 2 - y) < 2;
    const arrow = () => {
        const start = box(row("1020").querySelector(".loop.up.arm")), end = box(row("1000").querySelector(".loop.down.arm"));
        return meets(row("1020"), start.bottom) && meets(row("1000"), end.top) && start.left == end.left;
    };
    const found = {rows: document.querySelectorAll(".row[id]").length, hidden: !row("1010").checkVisibility()};
    found.text = row("1004").innerText.replace(/\s+/g, " ").trim();
    found.arrow = arrow();
    document.querySelector(".rows summary").click();
    document.body.style.zoom = 1.75;
    found.opened = row("1010").checkVisibility() && arrow();
    row("1020").querySelector("a.label").click();
    found.link = document.querySelector(":target") == row("1000");
    found.requests = performance.getEntriesByType("resource").length;
    document.title = JSON.stringify(found);
}</script>)";

    struct Visit
    {
        QString title;
        QByteArrayList requests;
    };

    static Visit visitInChromium(const QByteArray& page)
    {
        QTcpServer server;
        if (!server.listen(QHostAddress::LocalHost))
            return {};
        Visit visit;
        QList<QTcpSocket*> sockets;
        const auto serve = [&] {
            while (server.hasPendingConnections())
                sockets << server.nextPendingConnection();
            for (QTcpSocket* socket : std::as_const(sockets)) {
                if (!socket->canReadLine())
                    continue;
                visit.requests << socket->readAll().split('\r').constFirst();
                socket->write("HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + page);
                socket->disconnectFromHost();
            }
        };

        // Its sandbox cannot start as root, nor within the toolchain's own. The page is this test's.
        const QTemporaryDir report;
        QProcess browser;
        browser.start(QStringLiteral(ASMHEAT_CHROMIUM),
                      {u"--headless"_s, u"--no-sandbox"_s, u"--disable-gpu"_s, u"--no-proxy-server"_s,
                       u"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"_s,
                       u"--user-data-dir="_s + report.path(), u"--dump-dom"_s,
                       u"http://127.0.0.1:%1/report"_s.arg(server.serverPort())});
        const auto hasEnded = [&] {
            serve();
            return browser.state() == QProcess::NotRunning;
        };
        if (browser.waitForStarted() && QTest::qWaitFor(hasEnded, 120'000))
            visit.title = QString::fromUtf8(browser.readAllStandardOutput())
                              .section(u"<title>"_s, 1)
                              .section(u"</title>"_s, 0, 0);
        return visit;
    }

private Q_SLOTS:
    void anExportedPageWorksInChromium()
    {
        QStringList lines{u"40|inc %eax"_s, u"40|jne @8"_s};
        lines << QStringList(5, u"dec %ebx"_s) << u"ret"_s << u"9|jmp @0"_s;
        const LogPtr log = parsed(runText({regionText(lines)}));
        const QByteArray page = Exporter(LogSubject{log, {0}}, {.format = Format::Html}).bytes().value_or(QByteArray());
        QVERIFY(!page.contains("<script"));

        const auto [title, requests] = visitInChromium(page + QByteArrayView(probe).toByteArray());
        QCOMPARE(
            title,
            uR"({"rows":9,"hidden":true,"text":"40.00 1004 jne L2","arrow":true,"opened":true,"link":true,"requests":0})"_s);
        QCOMPARE(requests, QByteArrayList{"GET /report HTTP/1.1"});
    }

    void whatIsTooLongForItsSideShowsItsStart()
    {
        const QString line = u"90|lock addl $0x0,-0x40(%rsp) ; - a."_s + QString(200, u'B') + u"::run@1 (line 3)"_s;
        const LogPtr log = parsed(runText({regionText({line}), regionText({line, u"neg %ebx"_s})}));
        const auto comparison = std::make_shared<const Comparison>(compare(Side(forkOf(log, 0)), Side(forkOf(log, 1))));
        const QByteArray page =
            Exporter(ComparisonSubject{comparison}, {.format = Format::Html}).bytes().value_or(QByteArray());
        // A page cannot see what an ellipsis hides, but it cuts only inline text, and drops any other box whole.
        QCOMPARE(visitInChromium(page + R"(<script>onload = () => {
    const right = element => element.getBoundingClientRect().right;
    const cut = [...document.querySelectorAll(".side > *")].filter(part => right(part) > right(part.parentNode) + 1);
    cut.push(document.querySelector(".side > .tag"));
    document.title = [...new Set(cut.map(part => getComputedStyle(part).display))];
}</script>)")
                     .title,
                 u"inline"_s);
    }
};

const bool isBrowserTestRegistered = registerTest<BrowserTest>();

} // namespace

} // namespace asmheat::test

#include "browser_test.moc"
