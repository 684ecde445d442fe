#pragma once

#include "core/rows/search.h"
#include "widgets/common/search_field.h"

#include <QLabel>
#include <QPointer>

namespace asmheat {

class RowView;

/// Searches the view in front as the user types.
class FindField : public SearchField
{
    Q_OBJECT

public:
    explicit FindField(QWidget* parent = nullptr);

    /// Null where the page in front has no rows to search.
    void setView(RowView* view);
    void findAgain(Direction direction);

Q_SIGNALS:
    /// Empty once there is a match to see.
    void remarked(const QString& message);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search(Direction direction, bool skipsCurrent);
    void report(Match match);
    void reportCount(MatchCount count);
    void showCount(const QString& text);

    QLabel* m_count = new QLabel;
    QPointer<RowView> m_view;
};

} // namespace asmheat
