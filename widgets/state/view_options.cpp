#include "widgets/state/view_options.h"

#include <QGuiApplication>
#include <QStyleHints>

namespace asmheat {

namespace {

Look lookFor(const Preferences& preferences)
{
    return {CodeTheme(themeNamed(preferences.theme)), preferences.zoom};
}

} // namespace

ViewOptions::ViewOptions(const Preferences& preferences, QObject* parent)
    : QObject(parent)
    , m_preferences(preferences)
    , m_look(lookFor(preferences))
{
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &ViewOptions::updateLook);
}

void ViewOptions::setPreferences(Preferences preferences)
{
    preferences.zoom = std::clamp(preferences.zoom, Look::smallestZoom, Look::largestZoom);
    const Preferences old = std::exchange(m_preferences, preferences);
    if (old.zoom != preferences.zoom || old.theme != preferences.theme)
        updateLook();
    else if (old != preferences)
        Q_EMIT contentChanged();
}

void ViewOptions::zoomBy(int steps)
{
    set(&Preferences::zoom, m_preferences.zoom + steps);
}

void ViewOptions::updateLook()
{
    m_look = lookFor(m_preferences);
    Q_EMIT lookChanged();
}

} // namespace asmheat
