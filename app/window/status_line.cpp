#include "app/window/status_line.h"

#include "app/session/session.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/messages.h"
#include "widgets/common/plain_label.h"
#include "widgets/state/selection.h"
#include "widgets/state/view_options.h"

#include <QFileInfo>
#include <QProgressBar>
#include <QToolButton>

namespace asmheat {

StatusLine::StatusLine(const Selection& selection, const ViewOptions& options, Session& session, QWidget* parent)
    : QStatusBar(parent)
    , m_selection(selection)
    , m_options(options)
    , m_sums(new PlainLabel)
    , m_logSummary(new PlainLabel(PlainLabel::Tone::Muted))
    , m_warnings(new QToolButton)
    , m_progress(new QProgressBar)
    , m_cancel(new QToolButton)
{
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    m_sums->setAccessibleName(tr("Sums of the selection"));
    m_warnings->setToolTip(tr("List them below the text of the log"));
    m_progress->setFixedWidth(280);
    m_progress->setAccessibleName(tr("Loading"));
    m_cancel->setText(tr("Cancel"));
    addWidget(m_sums, 1);
    addPermanentWidget(m_logSummary);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_warnings, m_progress, m_cancel}) {
        widget->setFixedHeight(fontMetrics().height() + 4);
        addPermanentWidget(widget);
        widget->hide();
    }
    m_sums->setMinimumHeight(fontMetrics().height() + 4);
    m_progressDelay.setSingleShot(true);
    m_progressDelay.setInterval(std::chrono::milliseconds(150));

    connect(&selection, &Selection::cursorChanged, this, &StatusLine::describeSelection);
    connect(&options, &ViewOptions::contentChanged, this, &StatusLine::describeSelection);
    connect(&selection, &Selection::placeChanged, this, &StatusLine::describeLog);
    connect(m_warnings, &QToolButton::clicked, this, &StatusLine::messagesRequested);
    connect(m_cancel, &QToolButton::clicked, &session, &Session::cancelLoading);
    connect(&m_progressDelay, &QTimer::timeout, this, [this] { setLoadingVisible(true); });
    connect(&session, &Session::idle, this, [this] { setLoadingVisible(false); });
    connect(&session, &Session::progressed, this, [this](const QString& name, double done) {
        const QString shown = name == "-"_L1 ? tr("standard input") : QFileInfo(name).fileName().remove(u'%');
        m_progress->setFormat(
            fontMetrics().elidedText(tr("Reading %1").arg(shown), Qt::ElideMiddle, m_progress->width() - 10));
        m_progress->setValue(qRound(done * m_progress->maximum()));
        if (!m_progressDelay.isActive() && m_progress->isHidden())
            m_progressDelay.start();
    });
}

void StatusLine::setPageSummary(const std::optional<QString>& summary)
{
    m_pageSummary = summary;
    describeSelection();
}

void StatusLine::describeSelection()
{
    if (m_pageSummary) {
        m_sums->setText(*m_pageSummary);
        return;
    }
    const Cursor& cursor = m_selection.cursor();
    m_sums->setText(cursor.listing ? selectionSummary(*cursor.listing, cursor.instructions,
                                                      HeatFormat(cursor.listing->fork(), m_options.preferences().unit))
                                   : QString());
}

void StatusLine::describeLog()
{
    const LogPtr& log = m_selection.place().log;
    if (log && log == m_described.lock())
        return;
    m_described = log;
    const auto warnings = log ? std::ranges::count(messagesOf(*log), Level::Warning, &Message::level) : 0;
    m_logSummary->setText(log ? logSummary(*log) : QString());
    m_warnings->setText(counted(warnings, u"warning"));
    m_warnings->setVisible(warnings > 0);
}

void StatusLine::setLoadingVisible(bool isVisible)
{
    m_progressDelay.stop();
    m_progress->setVisible(isVisible);
    m_cancel->setVisible(isVisible);
}

} // namespace asmheat
