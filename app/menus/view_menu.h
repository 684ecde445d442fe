#pragma once

#include "widgets/state/view_options.h"

#include <QMenu>

namespace asmheat {

class Selection;

/// The View menu, whose actions mirror the user's preferences.
class ViewMenu : public QMenu
{
    Q_OBJECT

public:
    ViewMenu(ViewOptions& options, const Selection& selection, QWidget* parent = nullptr);

    QAction* sourceAction() const { return m_sourceAction; }
    /// Those that shape the listing.
    QList<QAction*> listingActions() const { return m_listingActions; }
    QAction* addToggle(QMenu& menu, const QString& text, const QKeySequence& shortcut, bool Preferences::* member);
    void addPaneAction(QAction* action) { insertAction(m_endOfPanes, action); }

private:
    void addUnits();
    void addDecoding();
    void addZoom();
    void addThemes();
    void updateUnits();

    ViewOptions& m_options;
    const Selection& m_selection;
    QMenu* m_units;
    QAction* m_endOfPanes = nullptr;
    QAction* m_sourceAction = nullptr;
    QList<QAction*> m_listingActions;
};

} // namespace asmheat
