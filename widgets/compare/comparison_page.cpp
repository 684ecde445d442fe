#include "widgets/compare/comparison_page.h"

#include "core/output/comparison_text.h"
#include "core/pages/changes_page.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "core/wording/suite_text.h"
#include "core/wording/verdict_text.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/message_bar.h"
#include "widgets/common/page_header.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/compare/side_chooser.h"
#include "widgets/state/selection.h"

#include <QButtonGroup>
#include <QFileInfo>
#include <QStackedWidget>
#include <QToolButton>

namespace asmheat {

namespace {

Place placeOfSide(const Side& side)
{
    Place place = Place::of(side.fork);
    place.region = side.region;
    return place;
}

/// Another fork must not stand in for the one that the user chose.
std::optional<ForkRef> forkToCompare(const FollowedPlace& side)
{
    return side.isWaiting() ? std::nullopt : side.place().resolved().forkRef();
}

/// The instructions tell more where two forks nearly agree, where regions were chosen, and where there is no heat.
bool opensOnInstructions(const Comparison& comparison, const ChangesPage& page)
{
    const Side& left = comparison.left;
    const Side& right = comparison.right;
    const auto hot = std::ranges::count_if(comparison.pairs, &AlignedPair::isHot);
    const auto differing = std::ranges::count_if(
        comparison.pairs, [](const AlignedPair& pair) { return pair.isHot && isDifference(pair.change); });
    const bool areForks = &left.fork.benchmark() == &right.fork.benchmark();
    return hot > 0 && (left.region || right.region || !page.changes.times.isOfTime ||
                       (areForks && 4 * differing < hot && page.changes.reasons.empty()));
}

} // namespace

struct ComparisonPage::Compared
{
    ComparisonPtr comparison;
    VerdictText text;
    ChangesContent changes;
    Part opening = Part::Changes;
};

ComparisonPage::ComparisonPage(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : TwoSidedPage(parent)
    , m_notebook(notebook)
    , m_header(new PageHeader)
    , m_switch(new QButtonGroup(this))
    , m_caveats(new MessageBar(MessageBar::Kind::Notice))
    , m_leftChooser(new SideChooser(tr("Left")))
    , m_rightChooser(new SideChooser(tr("Right")))
    , m_view(new ComparisonView(options, notebook))
    , m_changes(new FactPageView(options))
    , m_parts(new QStackedWidget)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_changes->setAccessibleName(tr("What changed"));
    m_parts->addWidget(m_changes);
    m_parts->addWidget(m_view);
    for (const QString& title : {tr("What changed"), tr("Instructions")}) {
        auto* button = new QToolButton;
        button->setText(title);
        button->setCheckable(true);
        button->setChecked(m_switch->buttons().isEmpty());
        button->setAutoRaise(true);
        m_switch->addButton(button, countOf(m_switch->buttons()));
        m_header->addButton(button);
    }
    auto* choosers = new QHBoxLayout;
    choosers->addWidget(m_leftChooser, 1);
    choosers->addWidget(m_rightChooser, 1);

    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addLayout(choosers);
    layout->addWidget(m_caveats);
    layout->addWidget(m_parts, 1);
    passFocus(*this, [this] { return m_parts->currentWidget(); });

    for (const LeftOrRight which : leftAndRight)
        connect(which == LeftOrRight::Left ? m_leftChooser : m_rightChooser, &SideChooser::chosen, this,
                [this, which](const Place& place) { choose(which, place); });
    connect(m_view, &ComparisonView::listingRequested, &selection, &Selection::goTo);
    connect(m_changes, &FactPageView::linkActivated, &selection, &Selection::follow);
    connect(&notebook, &Notebook::changed, this, &ComparisonPage::showChanges);
    connect(m_switch, &QButtonGroup::idClicked, this, [this](int part) { showPart(static_cast<Part>(part)); });
}

ComparisonPage::Part ComparisonPage::part() const
{
    return static_cast<Part>(m_parts->currentIndex());
}

void ComparisonPage::showPart(Part part)
{
    const bool hadFocus = holdsFocus(*this);
    m_isPartChosen = true;
    m_parts->setCurrentIndex(std::to_underlying(part));
    m_switch->button(std::to_underlying(part))->setChecked(true);
    m_header->showSummary(part == Part::Instructions);
    if (hadFocus)
        m_parts->currentWidget()->setFocus();
    Q_EMIT changed();
}

QString ComparisonPage::summary() const
{
    const auto& sheet = m_view->sheet();
    if (!sheet)
        return {};
    const IndexRange rows = m_view->selectedRows();
    return rows.size() > 1 && part() == Part::Instructions ? selectionSummary(*sheet, rows) : m_counts;
}

std::optional<NoteTarget> ComparisonPage::noteTarget() const
{
    return part() == Part::Instructions
               ? m_view->noteTarget()
               : m_content.and_then([](const ChangesContent& content) { return content.noteTarget; });
}

QString ComparisonPage::pinCurrent()
{
    if (m_halfPin && m_view->sheet())
        m_view->prefer(m_halfPin->forkRef() == m_view->sheet()->comparison().left.fork ? LeftOrRight::Right
                                                                                       : LeftOrRight::Left);
    const std::optional<Place> place = m_view->currentPlace();
    const std::optional<Place> first = std::exchange(m_halfPin, place);
    if (!place || !first || first->forkRef() == place->forkRef())
        return tr("Now choose the instruction of the other side, and press P again.");
    Pin pin{first->address.value_or(0), place->address.value_or(0)};
    if (place->forkRef() == m_view->sheet()->comparison().left.fork)
        std::swap(pin.left, pin.right);
    m_halfPin.reset();
    if (!m_view->sheet()->comparison().canPin(pin))
        return tr("These two cannot be pinned: one is padding, or their methods do not face each other.");
    m_pins.push_back(pin);
    compareSides();
    return tr("Pinned. Shift+P removes the pins.");
}

void ComparisonPage::swapSides()
{
    for (Pin& pin : m_pins)
        std::swap(pin.left, pin.right);
    TwoSidedPage::swapSides();
}

void ComparisonPage::removePins()
{
    m_pins.clear();
    compareSides();
}

ComparisonPage::ChangesContent ComparisonPage::contentOf(const Comparison& comparison, const ChangesPage& page)
{
    ChangesContent content{.forks = page.changes.forks, .top = page.scores, .rest = page.tables};
    content.top.push_back({.content = Paragraph{page.lead(), Paragraph::Tone::Lead}});
    appendTo(content.top, page.circumstances);
    appendTo(content.rest, page.code);
    content.rest.push_back(instructionCounts(comparison, page.text));
    if (const auto anchor = anchorOfRun(content.forks.right))
        content.noteTarget = {.log = content.forks.right.log, .anchor = *anchor, .subject = tr("what changed")};
    return content;
}

void ComparisonPage::showChanges()
{
    FactPage page;
    if (m_content) {
        page.sections = m_content->top;
        appendTo(page.sections, noteSections(m_content->forks, m_notebook.all()));
        appendTo(page.sections, m_content->rest);
    }
    m_changes->setPage(std::move(page));
}

void ComparisonPage::choose(LeftOrRight which, const Place& place)
{
    m_pins.clear();
    Sides<FollowedPlace> sides{followedLeft(), followedRight()};
    sides[which] = FollowedPlace(place);
    // All forks of one side stand only against all forks of the other.
    if (const Place other = sides[opposite(which)].place();
        !place.fork && other.fork && !sides[opposite(which)].isWaiting() &&
        (other.log != place.log || other.benchmark != place.benchmark))
        sides[opposite(which)] = FollowedPlace({other.log, other.benchmark});
    setSides(sides.left, sides.right);
}

void ComparisonPage::compareSides()
{
    m_job.cancel();
    const auto one = forkToCompare(followedLeft());
    const auto other = forkToCompare(followedRight());
    if (!one || !other) {
        showMissingSide(one ? right().log : left().log);
        return;
    }
    const auto [leftName, rightName] = sideNames(*one, *other);
    // Two suites have many pairs, whose tabs must differ.
    const bool isOneOfMany = one->log != other->log && one->log->benchmarks.size() > 1;
    const auto [shortLeft, shortRight] = shortenedApart(leftName, rightName, 22);
    setWindowTitle(
        dotted({u"%1 ↔ %2"_s.arg(shortLeft, shortRight),
                isOneOfMany ? (methodTitle(other->benchmark()) + u' ' + parametersText(other->benchmark())).trimmed()
                            : QString()}));
    m_job.start(
        [one = left(), other = right(), pins = m_pins](const Job::Handle&) {
            const auto comparison = std::make_shared<const Comparison>(compare(*Side::at(one), *Side::at(other), pins));
            const ChangesPage page(*comparison);
            return Compared{comparison, page.text, contentOf(*comparison, page),
                            opensOnInstructions(*comparison, page) ? Part::Instructions : Part::Changes};
        },
        [this](Compared compared) { showComparison(std::move(compared)); });
}

void ComparisonPage::showMissingSide(const LogPtr& log)
{
    m_header->setTexts(tr("Nothing to compare"), {},
                       tr("%1 does not have the fork of this comparison. It is compared as soon as the file has it.")
                           .arg(QFileInfo(log->name).fileName()));
    m_header->showSummary(true);
    m_caveats->setMessage({});
    for (const auto& [chooser, side] :
         {std::pair(m_leftChooser, &followedLeft()), std::pair(m_rightChooser, &followedRight())})
        chooser->setPlace(forkToCompare(*side) ? side->place().resolved() : side->place(), false, {});
    m_content.reset();
    showChanges();
    m_view->setComparison(nullptr);
    Q_EMIT changed();
}

void ComparisonPage::showComparison(Compared compared)
{
    const auto& [comparison, text, changes, opening] = compared;
    m_header->setTexts(text.scoreHeadline, {}, dotted({text.scoreLine(), text.code}));
    m_caveats->setMessage(text.caveats.join(u'\n'));
    m_leftChooser->setPlace(placeOfSide(comparison->left), comparison->isOfBenchmarks(),
                            coverageText(comparison->left));
    m_rightChooser->setPlace(placeOfSide(comparison->right), comparison->isOfBenchmarks(),
                             coverageText(comparison->right));
    m_content = std::move(compared.changes);
    showChanges();
    m_counts = hotCounts(*comparison);
    // The view finds its opening row by its size, which it has only once it is in front.
    showPart(m_isPartChosen ? part() : opening);
    m_view->setComparison(comparison);
    Q_EMIT changed();
}

} // namespace asmheat
