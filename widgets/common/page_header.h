#pragma once

#include <QWidget>

namespace asmheat {

class PlainLabel;

/// The top of a page: what it shows, and one line that sums it up.
class PageHeader : public QWidget
{
    Q_OBJECT

public:
    explicit PageHeader(QWidget* parent = nullptr);

    void setTexts(const QString& title, const QString& details, const QString& summary);
    /// A further line below the summary.
    void addLine(PlainLabel* line);

private:
    PlainLabel* m_title;
    PlainLabel* m_details;
    PlainLabel* m_summary;
};

} // namespace asmheat
