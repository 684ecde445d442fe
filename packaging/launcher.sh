#!/bin/sh
# The bundle's bin/asmheat. Its own loader and C library let it run on a system that is older than its toolchain.
bundle=$(dirname "$(dirname "$(readlink -f "$0")")")
# What asmheat starts gets these back as the user had them.
export ASMHEAT_USER_QT_PLUGIN_PATH="${QT_PLUGIN_PATH+=$QT_PLUGIN_PATH}" ASMHEAT_USER_GVBINDIR="${GVBINDIR+=$GVBINDIR}" \
    ASMHEAT_USER_FONTCONFIG_FILE="${FONTCONFIG_FILE+=$FONTCONFIG_FILE}" \
    ASMHEAT_USER_QT_QPA_PLATFORMTHEME="${QT_QPA_PLATFORMTHEME+=$QT_QPA_PLATFORMTHEME}" \
    ASMHEAT_USER_QT_STYLE_OVERRIDE="${QT_STYLE_OVERRIDE+=$QT_STYLE_OVERRIDE}" \
    ASMHEAT_USER_QT_QPA_PLATFORM_PLUGIN_PATH="${QT_QPA_PLATFORM_PLUGIN_PATH+=$QT_QPA_PLATFORM_PLUGIN_PATH}"
export QT_PLUGIN_PATH="$bundle/lib/plugins" GVBINDIR="$bundle/lib/graphviz" FONTCONFIG_FILE="$bundle/share/fonts/fonts.conf"
# The desktop's own plug-ins were built for another Qt.
unset QT_QPA_PLATFORMTHEME QT_STYLE_OVERRIDE QT_QPA_PLATFORM_PLUGIN_PATH
exec "$bundle/lib/loader" --library-path "$bundle/lib" --argv0 asmheat "$bundle/libexec/asmheat" "$@"
