#pragma once

#include "widgets/common/plain_label.h"

#include <QBoxLayout>

namespace asmheat {

/// The top of a page: what it shows, and one line that sums it up.
class PageHeader : public QWidget
{
    Q_OBJECT

public:
    explicit PageHeader(QWidget* parent = nullptr);

    void setTexts(const QString& title, const QString& details, const QString& summary);
    /// Until the next `setTexts`.
    void showSummary(bool isShown);
    /// At the end of the title's line. The summary then stays on one line, so that the header keeps its height.
    void addButton(QWidget* button);

private:
    QHBoxLayout* m_firstLine = new QHBoxLayout;
    PlainLabel* m_title = new PlainLabel(PlainLabel::Tone::Strong);
    PlainLabel* m_details = new PlainLabel(PlainLabel::Tone::Muted);
    PlainLabel* m_summary = new PlainLabel;
};

} // namespace asmheat
