#include "widgets/state/view_options.h"

#include <QGuiApplication>
#include <QStyleHints>

namespace asmheat {

namespace {

Appearance appearanceFor(const Preferences& preferences)
{
    return {CodeTheme(themeNamed(preferences.theme)), preferences.zoom};
}

} // namespace

ViewOptions::ViewOptions(const Preferences& preferences, QObject* parent)
    : QObject(parent)
    , m_preferences(preferences)
    , m_appearance(appearanceFor(preferences))
{
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &ViewOptions::updateAppearance);
}

void ViewOptions::setPreferences(Preferences preferences)
{
    preferences.zoom = std::clamp(preferences.zoom, Appearance::smallestZoom, Appearance::largestZoom);
    const Preferences old = std::exchange(m_preferences, preferences);
    if (old.zoom != preferences.zoom || old.theme != preferences.theme)
        updateAppearance();
    else if (old != preferences)
        Q_EMIT contentChanged();
}

void ViewOptions::zoomBy(int steps)
{
    set(&Preferences::zoom, m_preferences.zoom + steps);
}

void ViewOptions::updateAppearance()
{
    m_appearance = appearanceFor(m_preferences);
    Q_EMIT appearanceChanged();
}

} // namespace asmheat
