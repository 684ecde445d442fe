#include "widgets/record/record_bar.h"

#include "core/support/text.h"
#include "widgets/common/plain_label.h"
#include "widgets/paint/appearance.h"

#include <QGridLayout>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

namespace asmheat {

RecordBar::RecordBar(QWidget* parent)
    : QWidget(parent)
    , m_status(new PlainLabel(PlainLabel::Tone::Strong))
    , m_scores(new PlainLabel(PlainLabel::Tone::Muted))
    , m_done(new QProgressBar)
    , m_stop(new QPushButton(tr("Stop")))
    , m_close(new QPushButton(tr("Close")))
    , m_details(new QPlainTextEdit)
{
    m_scores->setWordWrap(true);
    m_done->setAccessibleName(tr("Progress of the recording"));
    m_done->setTextVisible(false);
    m_done->setFixedSize(fontMetrics().horizontalAdvance(u'0') * 20, fontMetrics().height());
    m_stop->setToolTip(tr("The forks that have ended, or a program's samples so far, are kept"));
    m_details->setAccessibleName(tr("Output of the failure"));
    m_details->setReadOnly(true);
    m_details->setLineWrapMode(QPlainTextEdit::NoWrap);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(14, 8, 10, 8);
    layout->setVerticalSpacing(4);
    layout->addWidget(m_status, 0, 0);
    layout->addWidget(m_done, 0, 1);
    layout->addWidget(m_stop, 0, 2);
    layout->addWidget(m_close, 0, 2);
    layout->addWidget(m_scores, 1, 0, 1, 3);
    layout->addWidget(m_details, 2, 0, 1, 3);
    layout->setColumnStretch(0, 1);
    connect(m_stop, &QPushButton::clicked, this, &RecordBar::stopRequested);
    connect(m_close, &QPushButton::clicked, this, &QWidget::hide);
    hide();
}

void RecordBar::showProgress(const RunProgress& progress)
{
    constexpr qsizetype mostScores = 6;
    const QStringList scores = progress.finished.last(std::min(mostScores, progress.finished.size()));
    m_status->setWordWrap(false);
    m_status->setText(describeProgress(progress));
    m_scores->setText(dotted(scores));
    m_scores->setVisible(!scores.isEmpty());
    m_done->setValue(qRound(progress.done * m_done->maximum()));
    m_details->hide();
    m_close->hide();
    m_stop->show();
    m_done->setVisible(progress.stage <= RunProgress::Stage::Measuring);
    show();
}

void RecordBar::showOutcome(const Recordings& outcome)
{
    constexpr qsizetype mostLines = 9;
    setVisible(outcome.failure || !outcome.notes.isEmpty());
    Error failure = outcome.failure.value_or(Error{.cause = tr("Recorded.")});
    failure.remedy = (QStringList{failure.remedy} + outcome.notes).join(u' ').trimmed();
    m_status->setWordWrap(true);
    m_status->setText(Error{.file = failure.file, .cause = failure.cause}.text());
    m_scores->setText(printable(failure.remedy));
    m_scores->setVisible(!failure.remedy.isEmpty());
    m_details->setFont(codeFont(-1));
    m_details->setPlainText(outcome.details);
    m_details->setFixedHeight(static_cast<int>(std::min(outcome.details.count(u'\n') + 3, mostLines)) *
                              m_details->fontMetrics().lineSpacing());
    m_details->setVisible(!outcome.details.isEmpty());
    m_done->hide();
    m_stop->hide();
    m_close->show();
}

} // namespace asmheat
