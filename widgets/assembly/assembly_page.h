#pragma once

#include "widgets/state/selection.h"

#include <QWidget>

class QStackedWidget;

namespace asmheat {

class ExplanationView;
class FlameView;
class ListingView;
class MessageBar;
class Notebook;
class PageHeader;
class ViewOptions;

/// The Assembly tab: the code at the selected place or, where the log has none, the reason.
class AssemblyPage : public QWidget
{
    Q_OBJECT

public:
    AssemblyPage(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent = nullptr);

    ListingView& view() const { return *m_view; }
    FlameView& flames() const { return *m_flames; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showCursor(const Cursor& cursor);
    void showNoCode(const Place& place);
    void describeListing();

    Selection& m_selection;
    ViewOptions& m_options;
    PageHeader* m_header;
    MessageBar* m_caveats;
    FlameView* m_flames;
    ListingView* m_view;
    ExplanationView* m_explanation;
    QStackedWidget* m_stack;
};

} // namespace asmheat
