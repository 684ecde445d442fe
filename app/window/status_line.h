#pragma once

#include <QStatusBar>
#include <QTimer>

class QProgressBar;
class QToolButton;

namespace asmheat {

class Session;
class PlainLabel;
class Selection;
class ViewOptions;
struct Log;

/// The bottom of the window: the selection's sums, the state of the log, and the progress of loading.
class StatusLine : public QStatusBar
{
    Q_OBJECT

public:
    StatusLine(const Selection& selection, const ViewOptions& options, Session& session, QWidget* parent = nullptr);

    /// In place of the selection's sums, for a page that does not show the selection.
    void setPageSummary(const std::optional<QString>& summary);

Q_SIGNALS:
    void messagesRequested();

private:
    void describeSelection();
    void describeLog();
    void setLoadingVisible(bool isVisible);

    const Selection& m_selection;
    const ViewOptions& m_options;
    PlainLabel* m_sums;
    PlainLabel* m_logSummary;
    QToolButton* m_warnings;
    QProgressBar* m_progress;
    QToolButton* m_cancel;
    std::optional<QString> m_pageSummary;
    std::weak_ptr<const Log> m_described;
    /// Most logs load in a blink, and must not make the bar flash.
    QTimer m_progressDelay;
};

} // namespace asmheat
