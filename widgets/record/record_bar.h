#pragma once

#include "core/record/recorder.h"

#include <QWidget>

class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace asmheat {

class PlainLabel;

/// Above the views: how far a recording has come or, afterwards, why it failed. It repaints only when JMH prints.
class RecordBar : public QWidget
{
    Q_OBJECT

public:
    explicit RecordBar(QWidget* parent = nullptr);

    void showProgress(const RunProgress& progress);
    /// Hides the bar, unless there was a failure or a note.
    void showOutcome(const Recordings& outcome);

Q_SIGNALS:
    void stopRequested();

private:
    PlainLabel* m_status;
    PlainLabel* m_scores;
    QProgressBar* m_done;
    QPushButton* m_stop;
    QPushButton* m_close;
    QPlainTextEdit* m_details;
};

} // namespace asmheat
