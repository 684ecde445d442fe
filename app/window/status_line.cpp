#include "app/window/status_line.h"

#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/messages.h"
#include "widgets/common/plain_label.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/log/log_page.h"

#include <QFileInfo>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

namespace asmheat {

namespace {

QString sumsInFront(MainWindow& window)
{
    if (const ComparisonPage* comparison = window.workspace().currentComparison())
        return comparison->summary();
    const Cursor& cursor = window.selection().cursor();
    if (!cursor.listing || !window.workspace().currentView())
        return {};
    return selectionSummary(*cursor.listing, cursor.instructions,
                            HeatFormat(cursor.listing->fork(), window.options().preferences().unit));
}

void addSums(QStatusBar& bar, MainWindow& window)
{
    auto* sums = new PlainLabel;
    sums->setAccessibleName(QStatusBar::tr("Sums of the selection"));
    bar.addWidget(sums, 1);
    sums->setMinimumHeight(bar.fontMetrics().height() + 4);
    const auto describe = [sums, &window] { sums->setText(sumsInFront(window)); };
    QObject::connect(&window.selection(), &Selection::cursorChanged, sums, describe);
    QObject::connect(&window.options(), &ViewOptions::contentChanged, sums, describe);
    QObject::connect(&window.workspace(), &Workspace::pageChanged, sums, describe);
}

void addHidden(QStatusBar& bar, QWidget* widget)
{
    widget->setFixedHeight(bar.fontMetrics().height() + 4);
    bar.addPermanentWidget(widget);
    widget->hide();
}

void addLogSummary(QStatusBar& bar, const Selection& selection, Workspace& workspace)
{
    auto* summary = new PlainLabel(PlainLabel::Tone::Muted);
    auto* button = new QToolButton;
    button->setToolTip(QStatusBar::tr("List them below the text of the log"));
    bar.addPermanentWidget(summary);
    addHidden(bar, button);
    QObject::connect(button, &QToolButton::clicked, &workspace, [&workspace] {
        workspace.showPage(workspace.logPage());
        workspace.logPage().goToFirstWarning();
    });
    auto describe = [&selection, summary, button, described = std::weak_ptr<const Log>()]() mutable {
        const LogPtr& log = selection.place().log;
        if (log && log == described.lock())
            return;
        described = log;
        const auto warnings = log ? std::ranges::count(messagesOf(*log), Level::Warning, &Message::level) : 0;
        summary->setText(log ? logSummary(*log) : QString());
        button->setText(counted(warnings, u"warning"));
        button->setVisible(warnings > 0);
    };
    QObject::connect(&selection, &Selection::placeChanged, &bar, std::move(describe));
}

void addLoadingProgress(QStatusBar& bar, const Session& session)
{
    auto* progress = new QProgressBar;
    progress->setFixedWidth(280);
    progress->setAccessibleName(QStatusBar::tr("Loading"));
    auto* cancel = new QToolButton;
    cancel->setText(QStatusBar::tr("Cancel"));
    addHidden(bar, progress);
    addHidden(bar, cancel);
    // Most logs load in a blink, and must not make the bar flash.
    auto* delay = new QTimer(&bar);
    delay->setInterval(std::chrono::milliseconds(150));
    const auto setVisible = [=](bool isVisible) {
        delay->stop();
        progress->setVisible(isVisible);
        cancel->setVisible(isVisible);
    };
    QObject::connect(cancel, &QToolButton::clicked, &session, &Session::cancelLoading);
    QObject::connect(delay, &QTimer::timeout, &bar, [=] { setVisible(true); });
    QObject::connect(&session, &Session::idle, &bar, [=] { setVisible(false); });
    QObject::connect(&session, &Session::progressed, &bar, [=, &bar](const QString& name, double done) {
        const QString shown =
            name == "-"_L1 ? QStatusBar::tr("standard input") : QFileInfo(name).fileName().remove(u'%');
        progress->setFormat(bar.fontMetrics().elidedText(QStatusBar::tr("Reading %1").arg(shown), Qt::ElideMiddle,
                                                         progress->width() - 10));
        progress->setValue(qRound(done * progress->maximum()));
        if (!delay->isActive() && progress->isHidden())
            delay->start();
    });
}

} // namespace

QStatusBar* makeStatusLine(MainWindow& window)
{
    auto* bar = new QStatusBar;
    bar->setSizeGripEnabled(false);
    bar->setContentsMargins(8, 0, 8, 0);
    addSums(*bar, window);
    addLogSummary(*bar, window.selection(), window.workspace());
    addLoadingProgress(*bar, window.session());
    return bar;
}

} // namespace asmheat
