#pragma once

#include <QSplitter>

namespace asmheat {

class Inspector;
class Notebook;
class RegionTree;
class Selection;
class SourcePane;
class ViewOptions;

/// The tree on the left, and the source and the inspector on the right. It shares the width out among them and the
/// middle, by what that shows.
class Panes : public QSplitter
{
    Q_OBJECT

public:
    enum class Middle : std::uint8_t { Overview, Listing, Graph, Pairs, Other };

    Panes(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent);

    RegionTree& tree() const { return *m_tree; }
    SourcePane& sourcePane() const { return *m_source; }

Q_SIGNALS:
    /// For lack of room, or since there is room again.
    void treeToggled();

protected:
    /// Once. The panes are added only now, so that Tab goes from left to right.
    void placeAround(QWidget* middle);
    void suit(Middle shown);

    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    int treeWidth() const;
    int sideWidth() const;
    void fitSide();
    void resizeSide(int side);
    void makeRoomForCode();

    const ViewOptions& m_options;
    RegionTree* m_tree;
    SourcePane* m_source;
    Inspector* m_inspector;
    QSplitter* m_side;
    Middle m_shown = Middle::Listing;
    /// A link asked for a line that has no instructions to go to.
    bool m_showsSourceBesideOverview = false;
    /// The source was turned on while there was no width to share out.
    bool m_isSideUnfitted = false;
    bool m_lacksRoom = false;
    bool m_hasFoldedTree = false;
};

} // namespace asmheat
