# What all charts share. Set beforehand: width and height, in pixels.
set terminal svg size int(width), int(height) dynamic noenhanced font "sans-serif,12"
mark(number) = sprintf("{{%d}}", int(number))

# Margins are fixed: gnuplot never sees the real words, so it could not make room for them.
across(pixels) = pixels / width
up(pixels) = pixels / height

ink = "#1c2430"
faint = "#586273"
unset key
set border 1 linecolor rgb faint
set tics nomirror out scale 0.4 textcolor rgb faint
set style line 90 linecolor rgb "#e1e5ea" linewidth 1
set style line 91 linecolor rgb ink linewidth 1.2 dashtype (3, 3)

# A round step that gives an axis from 0 to `range` at most `count` intervals.
decade(x) = 10.0 ** floor(log10(x))
round_up(x) = decade(x) * (x <= decade(x) ? 1 : x <= 2 * decade(x) ? 2 : x <= 5 * decade(x) ? 5 : 10)
tick_step(range, count) = round_up(range / count)
