#include "app/menus/view_menu.h"

#include "core/support/text.h"
#include "widgets/state/selection.h"

#include <QActionGroup>

namespace asmheat {

ViewMenu::ViewMenu(ViewOptions& options, const Selection& selection, QWidget* parent)
    : QMenu(tr("&View"), parent)
    , m_options(options)
    , m_selection(selection)
    , m_units(addMenu(tr("&Unit")))
{
    addUnits();
    m_listingActions << addToggle(*this, tr("&Fold cold code"), Qt::CTRL | Qt::Key_K, &Preferences::foldsColdCode);
    m_listingActions << addToggle(*this, tr("All &comments"), Qt::CTRL | Qt::Key_Semicolon,
                                  &Preferences::showsAllComments);
    addDecoding();
    addSeparator();
    m_listingActions << addToggle(*this, tr("F&lame graph"), Qt::Key_F6, &Preferences::showsInlining);
    m_sourceAction = addToggle(*this, tr("&Source"), Qt::Key_F7, &Preferences::showsSource);
    m_listingActions << m_sourceAction;
    addToggle(*this, tr("Ins&pector"), Qt::SHIFT | Qt::Key_F9, &Preferences::showsInspector);
    m_endOfPanes = addSeparator();
    addZoom();
    addThemes();
}

void ViewMenu::addUnits()
{
    auto* group = new QActionGroup(this);
    const auto add = [&](Unit unit, const QString& text, Qt::Key key) {
        QAction* action = m_units->addAction(text, Qt::ALT | key, this, [this, unit] {
            m_options.set(&Preferences::unit, unit);
            updateUnits();
        });
        action->setCheckable(true);
        group->addAction(action);
    };
    // In the order of `Unit`.
    add(Unit::Percent, tr("&Percent"), Qt::Key_1);
    add(Unit::Samples, tr("&Samples"), Qt::Key_2);
    add(Unit::Time, tr("&Time per operation"), Qt::Key_3);
    add(Unit::Normalised, tr("Samples per &100 operations"), Qt::Key_4);
    m_units->setToolTipsVisible(true);
    m_listingActions << m_units->menuAction();
    connect(&m_selection, &Selection::placeChanged, this, &ViewMenu::updateUnits);
    updateUnits();
}

QAction* ViewMenu::addToggle(QMenu& menu, const QString& text, const QKeySequence& shortcut, bool Preferences::* member)
{
    QAction* action = menu.addAction(text, shortcut, this, [this, member](bool isOn) { m_options.set(member, isOn); });
    action->setCheckable(true);
    action->setChecked(m_options.preferences().*member);
    connect(&m_options, &ViewOptions::contentChanged, action,
            [this, action, member] { action->setChecked(m_options.preferences().*member); });
    return action;
}

void ViewMenu::addDecoding()
{
    QMenu* menu = addMenu(tr("Code decoded from &hex"));
    QAction* reason = menu->addAction(tr("This log has its instructions as text, which stays as it was printed"));
    reason->setEnabled(false);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, reason] {
        const auto fork = m_selection.place().resolved().forkRef();
        const bool isText = fork && !fork->log->hasHex && !(fork->report().savedLog && fork->report().savedLog->hasHex);
        for (const auto all = menu->actions(); QAction * action : all)
            action->setEnabled(!isText && action != reason);
        reason->setVisible(isText);
    });
    const auto offer = [this, menu]<typename Value>(const QString& text, Value DecodeOptions::* member, Value value) {
        QAction* action = menu->addAction(text, this, [this, member, value] {
            DecodeOptions decoding = m_options.preferences().decoding;
            decoding.*member = value;
            m_options.set(&Preferences::decoding, decoding);
        });
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action, [this, action, member, value] {
            action->setChecked(m_options.preferences().decoding.*member == value);
        });
    };
    offer(tr("&AT&&T syntax"), &DecodeOptions::usesIntelSyntax, false);
    offer(tr("&Intel syntax"), &DecodeOptions::usesIntelSyntax, true);
    menu->addSeparator();
    offer(tr("&Detect the instruction set"), &DecodeOptions::machine, std::optional<Machine>());
    for (const int index : indicesOf(machineNames))
        offer(machineNames.at(index).toString(), &DecodeOptions::machine, std::optional(static_cast<Machine>(index)));
}

void ViewMenu::addZoom()
{
    addAction(tr("Zoom &in"), this, [this] {
        m_options.zoomBy(1);
    })->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    addAction(tr("Zoom &out"), QKeySequence::ZoomOut, this, [this] { m_options.zoomBy(-1); });
    addAction(tr("&Normal size"), Qt::CTRL | Qt::Key_0, this, [this] { m_options.set(&Preferences::zoom, 0); });
}

void ViewMenu::addThemes()
{
    QMenu* menu = addMenu(tr("Colour &theme"));
    auto* group = new QActionGroup(this);
    const auto add = [this, group](QMenu* to, const QString& text, const QString& name) {
        QAction* action = to->addAction(text, this, [this, name] { m_options.set(&Preferences::theme, name); });
        action->setCheckable(true);
        action->setChecked(name == m_options.preferences().theme);
        group->addAction(action);
    };
    add(menu, tr("&Follow the desktop"), {});
    add(menu, tr("&Light"), defaultTheme(false).name);
    add(menu, tr("&Dark"), defaultTheme(true).name);
    QMenu* more = menu->addMenu(tr("&More"));
    const auto addOthers = [more, add] {
        for (const ThemeTitle& theme : themeTitles()) {
            if (theme.name != defaultTheme(false).name && theme.name != defaultTheme(true).name)
                add(more, theme.translated, theme.name);
        }
    };
    connect(menu, &QMenu::aboutToShow, more, addOthers, Qt::SingleShotConnection);
}

void ViewMenu::updateUnits()
{
    const Unit wanted = m_options.preferences().unit;
    const auto fork = m_selection.place().resolved().forkRef();
    const std::optional<HeatFormat> format =
        fork && !fork->report().events.empty() ? std::optional(HeatFormat(*fork, wanted)) : std::nullopt;
    const QList<QAction*> actions = m_units->actions();
    for (const int index : indicesOf(actions)) {
        const auto unit = static_cast<Unit>(index);
        QAction& action = *actions[index];
        const bool isOffered = format && format->offers(unit);
        action.setEnabled(isOffered);
        action.setVisible(isOffered || unit != Unit::Normalised);
        action.setChecked(unit == (format ? format->unitOf(0) : wanted));
    }
    actions[std::to_underlying(Unit::Time)]->setToolTip(
        tr("Needs the fork's score, an event that measures time, and neither single-shot mode nor @Group"));
}

} // namespace asmheat
