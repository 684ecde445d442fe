#pragma once

#include "widgets/state/selection.h"

#include <QWidget>

namespace asmheat {

class LogView;
class MessageList;
class ViewOptions;

/// The Log tab: the original text at the current instruction, and all that was noticed while reading it.
class LogPage : public QWidget
{
    Q_OBJECT

public:
    LogPage(Selection& selection, ViewOptions& options, QWidget* parent = nullptr);

    LogView& view() const { return *m_view; }
    void goToFirstWarning();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void followSelection();
    void goToMessage(int row);

    Selection& m_selection;
    LogView* m_view;
    MessageList* m_messages;
    LogPtr m_log;
    /// The selection has moved while the page was hidden.
    bool m_isStale = false;
};

} // namespace asmheat
