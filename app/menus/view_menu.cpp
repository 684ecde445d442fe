#include "app/menus/menu_builder.h"
#include "app/menus/menus.h"
#include "widgets/overview/slice_dialog.h"
#include "widgets/tree/region_tree.h"

#include <QActionGroup>
#include <QMenu>

namespace asmheat {

namespace {

void updateUnits(const QMenu& menu, MainWindow& window)
{
    const Unit wanted = window.options().preferences().unit;
    const auto fork = window.selection().place().resolved().forkRef();
    const std::optional<HeatFormat> format =
        fork && !fork->report().events.empty() ? std::optional(HeatFormat(*fork, wanted)) : std::nullopt;
    const QList<QAction*> actions = menu.actions();
    for (const int index : indicesOf(actions)) {
        const auto unit = static_cast<Unit>(index);
        QAction& action = *actions[index];
        const bool isOffered = format && format->offers(unit);
        action.setEnabled(isOffered);
        action.setVisible(isOffered || unit != Unit::Normalised);
        action.setChecked(unit == (format ? format->unitOf(0) : wanted));
    }
}

void addUnits(QMenu* menu, MainWindow& window)
{
    auto* group = new QActionGroup(menu);
    const auto add = [&](Unit unit, const QString& text, Qt::Key key) {
        QAction* action = menu->addAction(text, Qt::ALT | key, menu, [menu, &window, unit] {
            window.options().set(&Preferences::unit, unit);
            updateUnits(*menu, window);
        });
        action->setCheckable(true);
        return group->addAction(action);
    };
    // In the order of `Unit`.
    add(Unit::Percent, QMenu::tr("&Percent"), Qt::Key_1);
    add(Unit::Samples, QMenu::tr("&Samples"), Qt::Key_2);
    QAction* perOperation = add(Unit::Time, QMenu::tr("&Time per operation"), Qt::Key_3);
    add(Unit::Normalised, QMenu::tr("Samples per &100 operations"), Qt::Key_4);
    perOperation->setToolTip(
        QMenu::tr("Needs the fork's score, an event that measures time, and neither single-shot mode nor @Group"));
    menu->setToolTipsVisible(true);
    QObject::connect(&window.selection(), &Selection::placeChanged, menu,
                     [menu, &window] { updateUnits(*menu, window); });
    updateUnits(*menu, window);
}

void addDecoding(QMenu* menu, ViewOptions& options, const Selection& selection)
{
    QAction* reason = menu->addAction(QMenu::tr("This log has no code in hex"));
    reason->setEnabled(false);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [&selection, menu, reason] {
        const auto fork = selection.place().resolved().forkRef();
        const bool lacksHex =
            fork && !fork->log->hasHex && !(fork->report().savedLog && fork->report().savedLog->hasHex);
        for (const auto all = menu->actions(); QAction * action : all)
            action->setEnabled(!lacksHex && action != reason);
        reason->setVisible(lacksHex);
    });
    const auto offer = [&]<typename Value>(const QString& text, Value DecodeOptions::* member, Value value) {
        QAction* action = menu->addAction(text, menu, [&options, member, value] {
            DecodeOptions decoding = options.preferences().decoding;
            decoding.*member = value;
            options.set(&Preferences::decoding, decoding);
        });
        action->setCheckable(true);
        QObject::connect(menu, &QMenu::aboutToShow, action, [&options, action, member, value] {
            action->setChecked(options.preferences().decoding.*member == value);
        });
    };
    offer(QMenu::tr("&AT&&T syntax"), &DecodeOptions::usesIntelSyntax, false);
    offer(QMenu::tr("&Intel syntax"), &DecodeOptions::usesIntelSyntax, true);
    menu->addSeparator();
    offer(QMenu::tr("&Detect the instruction set"), &DecodeOptions::machine, std::optional<Machine>());
    for (const int index : indicesOf(machineNames))
        offer(machineNames.at(index).toString(), &DecodeOptions::machine, std::optional(static_cast<Machine>(index)));
}

void addThemes(QMenu* menu, ViewOptions& options)
{
    auto* group = new QActionGroup(menu);
    const auto add = [&options, group](QMenu* to, const QString& text, const QString& name) {
        QAction* action = to->addAction(text, to, [&options, name] { options.set(&Preferences::theme, name); });
        action->setCheckable(true);
        action->setChecked(name == options.preferences().theme);
        group->addAction(action);
    };
    add(menu, QMenu::tr("&Follow the desktop"), {});
    add(menu, QMenu::tr("&Light"), defaultTheme(false).name);
    add(menu, QMenu::tr("&Dark"), defaultTheme(true).name);
    QMenu* more = menu->addMenu(QMenu::tr("&More"));
    const auto addOthers = [more, add] {
        for (const ThemeTitle& theme : themeTitles()) {
            if (theme.name != defaultTheme(false).name && theme.name != defaultTheme(true).name)
                add(more, theme.translated, theme.name);
        }
    };
    QObject::connect(menu, &QMenu::aboutToShow, more, addOthers, Qt::SingleShotConnection);
}

void chooseSlice(MainWindow& window)
{
    const auto fork = window.selection().place().resolved().forkRef();
    if (!fork || !fork->report().samples)
        return;
    auto* dialog = new SliceDialog(fork->log->slice.value_or(Slice()), *fork->report().samples, &window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &SliceDialog::chosen, &window, [&window, log = fork->log](const Slice& slice) {
        window.session().limit(window.selection().latest(log), slice);
    });
    dialog->open();
}

} // namespace

QAction* addViewMenu(MenuBuilder& menus, MainWindow& window)
{
    ViewOptions& options = window.options();
    QMenu* menu = menus.addMenu(QMenu::tr("&View"));
    QMenu* units = menu->addMenu(QMenu::tr("&Unit"));
    addUnits(units, window);
    QAction* folds = menus.addToggle(QMenu::tr("&Fold cold code"), Qt::CTRL | Qt::Key_K, &Preferences::foldsColdCode);
    QAction* comments =
        menus.addToggle(QMenu::tr("All &comments"), Qt::CTRL | Qt::Key_Semicolon, &Preferences::showsAllComments);
    addDecoding(menu->addMenu(QMenu::tr("Code decoded from &hex")), options, window.selection());
    menu->addSeparator();
    QAction* flames = menus.addToggle(QMenu::tr("F&lame graph"), Qt::Key_F6, &Preferences::showsInlining);
    QAction* source = menus.addToggle(QMenu::tr("&Source"), Qt::Key_F7, &Preferences::showsSource);
    menus.addToggle(QMenu::tr("Ins&pector"), Qt::SHIFT | Qt::Key_F9, &Preferences::showsInspector);
    RegionTree& tree = window.workspace().tree();
    QAction* showsTree = menus.add(QMenu::tr("Region t&ree"), Qt::Key_F9, [&] { tree.setVisible(tree.isHidden()); });
    menus.checkWhile(showsTree, [&] { return !tree.isHidden(); });
    for (QAction* action : {units->menuAction(), folds, comments, flames, source, showsTree})
        menus.enableWhile(action, menus.hasLog);
    menu->addSeparator();
    QAction* zoomIn = menus.add(QMenu::tr("Zoom &in"), {}, [&] { options.zoomBy(1); });
    zoomIn->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    menus.add(QMenu::tr("Zoom &out"), QKeySequence::ZoomOut, [&] { options.zoomBy(-1); });
    menus.add(QMenu::tr("&Normal size"), Qt::CTRL | Qt::Key_0, [&] { options.set(&Preferences::zoom, 0); });
    addThemes(menu->addMenu(QMenu::tr("Colour &theme")), options);
    menu->addSeparator();
    menus.add(
        QMenu::tr("P&art of the recording…"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, [&] { chooseSlice(window); },
        [&] { return window.selection().place().log && window.selection().place().log->slice; });
    return source;
}

} // namespace asmheat
