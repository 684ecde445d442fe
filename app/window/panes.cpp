#include "app/window/panes.h"

#include "widgets/common/focus.h"
#include "widgets/inspector/inspector.h"
#include "widgets/source/source_pane.h"
#include "widgets/state/view_options.h"
#include "widgets/tree/region_tree.h"

namespace asmheat {

Panes::Panes(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : QSplitter(parent)
    , m_options(options)
    , m_tree(new RegionTree(selection, options))
    , m_source(new SourcePane(selection, options))
    , m_inspector(new Inspector(selection, options, notebook))
    , m_side(new QSplitter(Qt::Vertical))
{
    m_side->addWidget(m_source);
    m_side->addWidget(m_inspector);
    for (QSplitter* splitter : std::initializer_list<QSplitter*>{this, m_side}) {
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
    }
    m_side->setSizes({3000, 2000});

    connect(&options, &ViewOptions::contentChanged, this, [this] { suit(m_shown); });
    connect(&selection, &Selection::sourceRequested, this, [this, &options](const ForkRef& fork, const JavaLine& line) {
        options.set(&Preferences::showsSource, true);
        m_showsSourceBesideOverview = m_shown == Middle::Overview;
        suit(m_shown);
        if (m_showsSourceBesideOverview)
            fitSide();
        m_source->showLine(fork, line);
    });
}

void Panes::placeAround(QWidget* middle)
{
    addWidget(m_tree);
    addWidget(middle);
    addWidget(m_side);
    setStretchFactor(1, 1);
    setSizes({treeWidth(), 1, sideWidth()});
    suit(m_shown);
}

void Panes::suit(Middle shown)
{
    const Preferences& preferences = m_options.preferences();
    const bool showsCode = shown == Middle::Listing || shown == Middle::Graph;
    m_shown = shown;
    m_showsSourceBesideOverview = m_showsSourceBesideOverview && shown == Middle::Overview && preferences.showsSource;
    m_inspector->setVisible(preferences.showsInspector && !m_showsSourceBesideOverview);
    m_side->setVisible(m_showsSourceBesideOverview ||
                       (showsCode && (preferences.showsInspector || preferences.showsSource)));
    if (m_source->isHidden() == preferences.showsSource) {
        m_source->setVisible(preferences.showsSource);
        if (isVisible())
            fitSide();
        else
            m_isSideUnfitted = preferences.showsSource;
    }
    makeRoomForCode();
}

void Panes::showEvent(QShowEvent* event)
{
    QSplitter::showEvent(event);
    if (std::exchange(m_isSideUnfitted, false))
        fitSide();
    makeRoomForCode();
}

void Panes::resizeEvent(QResizeEvent* event)
{
    QSplitter::resizeEvent(event);
    makeRoomForCode();
}

int Panes::treeWidth() const
{
    return fontMetrics().horizontalAdvance(u'0') * 36;
}

/// Source needs more room than the inspector.
int Panes::sideWidth() const
{
    return fontMetrics().horizontalAdvance(u'0') * (m_options.preferences().showsSource ? 58 : 36);
}

void Panes::fitSide()
{
    resizeSide(sideWidth());
}

void Panes::resizeSide(int side)
{
    // A hidden tree has the size zero, which it would come back with.
    const int tree = sizes().constFirst();
    setSizes({m_tree->isHidden() ? treeWidth() : tree, width() - tree - side, side});
}

/// The instructions are the last to give way. The tree folds first, and comes back with the room or by its key.
void Panes::makeRoomForCode()
{
    constexpr int charactersOfListing = 72;
    constexpr int charactersOfPairs = 130;
    const bool showsPairs = m_shown == Middle::Pairs;
    const int needed = qCeil(m_options.appearance().widthOf(showsPairs ? charactersOfPairs : charactersOfListing));
    const int side = m_side->isHidden() ? 0 : sideWidth();
    const bool lacksRoom =
        isVisible() && (showsPairs || m_shown == Middle::Listing) && width() - side - treeWidth() < needed;
    if (std::exchange(m_lacksRoom, lacksRoom) != lacksRoom &&
        (lacksRoom ? !m_tree->isHidden() && !holdsFocus(*m_tree) : m_hasFoldedTree)) {
        m_hasFoldedTree = lacksRoom;
        m_tree->setVisible(!lacksRoom);
        Q_EMIT treeToggled();
    }
    if (const QList<int> now = sizes(); lacksRoom && side > 0 && now[1] < needed)
        resizeSide(std::max(width() - now[0] - needed, sideWidth() / 2));
}

} // namespace asmheat
