# Draws a picture from its description, whose lines doc/handouts.md lists. All its rows share one
# margin and one scale, so everything is read before anything is drawn.

# "3..5" gives 3, 4 and 5; anything else gives itself. Returns how many there are.
function expand_range(text, items,    ends, count, i) {
    if (text !~ /^[0-9]+\.\.[0-9]+$/) {
        items[1] = text
        return 1
    }
    split(text, ends, /\.\./)
    for (i = ends[1] + 0; i <= ends[2] + 0; i++)
        items[++count] = i
    return count
}

# Takes a suffix such as " *4" off cell_text, and returns its number, or 1 if it is not there.
function take_suffix(sign,    number) {
    if (!match(cell_text, "(^| )" sign "[0-9.]+$"))
        return 1
    number = substr(trim(substr(cell_text, RSTART)), 2) + 0
    cell_text = substr(cell_text, 1, RSTART - 1)
    return number
}

function read_cell(row, text,    colour, times, span, labels, count, i, n) {
    colour = "plain"
    if (match(text, /^[a-z]+:/)) {
        colour = substr(text, 1, RLENGTH - 1)
        text = substr(text, RLENGTH + 1)
    }
    if (!(colour in colours) && colour != "none")
        fail("there is no colour '" colour "'")
    cell_text = trim(text)
    times = take_suffix("x")
    span = take_suffix("[*]")
    count = expand_range(cell_text, labels)
    for (i = 0; i < times * count; i++) {
        n = ++cell_count[row]
        cell_colour[row, n] = colour
        cell_label[row, n] = labels[i % count + 1]
        cell_start[row, n] = row_length[row]
        cell_span[row, n] = span
        row_length[row] += span
    }
}

function cell_middle(row, n) {
    return margin + (cell_start[row, n] + cell_span[row, n] / 2) * column_width
}

function draw_row(row,    n, width) {
    draw_text(margin - 8, y + 17, field[row, 1], "faint end")
    for (n = 1; n <= cell_count[row]; n++) {
        width = cell_span[row, n] * column_width
        if (text_width(cell_label[row, n]) > width + 1)
            fail("'" cell_label[row, n] "' does not fit in its cell")
        if (cell_colour[row, n] != "none")
            draw_box(margin + cell_start[row, n] * column_width + 1, y, width - 2, 24, cell_colour[row, n])
        draw_text(cell_middle(row, n), y + 17, cell_label[row, n], "middle")
    }
    y += 28
}

# Arrows count only the cells that have a box, from 0.
function nth_box(row, wanted,    n, seen) {
    for (n = 1; n <= cell_count[row]; n++)
        if (cell_colour[row, n] != "none" && seen++ == wanted)
            return n
    fail("an arrow names box " wanted ", which its row lacks")
}

# In "0..3>0..12" the first range is counted through, and the second is spread evenly over it.
function draw_arrows(row,    arrows, ends, from, to, count, i, n, target) {
    if (kind[row - 1] != "row" || kind[row + 1] != "row")
        fail("arrows must stand between two rows")
    for (i = split(field[row, 1], arrows, " "); i > 0; i--) {
        if (split(arrows[i], ends, /[<>]/) != 2)
            fail("'" arrows[i] "' is no arrow; write one as 0>4 or 0..3>4..7")
        count = expand_range(ends[1], from)
        if (split(ends[2], to, /\.\./) == 1)
            to[2] = to[1]
        for (n = 1; n <= count; n++) {
            target = to[1] + (n > 1 ? (to[2] - to[1]) * (n - 1) / (count - 1) : 0)
            draw_line(cell_middle(row - 1, nth_box(row - 1, from[n] + 0)), y - 3,
                      cell_middle(row + 1, nth_box(row + 1, target)), y + 31, arrows[i] ~ /</ ? "arrow up" : "arrow")
        }
    }
    y += 32
}

function draw_bar(row,    width) {
    width = bar_value[row] / longest_bar * (WIDTH - EDGE - margin - 72)
    draw_text(margin - 8, y + 15, field[row, 1], "faint end")
    draw_box(margin, y, width < 2 ? 2 : width, 20, field[row, 4] == "" ? "blue" : field[row, 4])
    draw_text(margin + width + 6, y + 15,
              sprintf(bar_value[row] < 100 ? "%.1f %s" : "%.0f %s", bar_value[row], field[row, 3]), "start")
    y += 25
}

function larger(a, b) {
    return a > b ? a : b
}

function read_line(row,    parts, count, i) {
    kind[row] = $1
    row_line[row] = FNR
    count = split(substr($0, length($1) + 1), parts, "|")
    for (i = 1; i <= count; i++)
        field[row, i] = trim(parts[i])
    if ($1 !~ /^(title|text|row|arrows|bar|timeline|curve|chart)$/)
        fail("'" $1 "' is not a kind of line that a picture has")
    if ($1 ~ /^(row|bar|timeline)$/)
        label_width = larger(label_width, text_width(field[row, 1]))
    for (i = 2; $1 == "row" && i <= count; i++)
        read_cell(row, field[row, i])
    columns = larger(columns, row_length[row])
    if ($1 == "bar")
        longest_bar = larger(longest_bar, bar_value[row] = evaluate(field[row, 2]))
    if ($1 == "timeline")
        longest_timeline = larger(longest_timeline, timeline_length(field[row, 2]))
}

function draw_described(row) {
    line_at_fault = row_line[row]
    if (kind[row] ~ /title|text/ && row > 1 && kind[row - 1] != "title")
        y += kind[row] == "title" ? 12 : 4
    if (kind[row] == "title")
        draw_paragraph(field[row, 1], "title")
    else if (kind[row] == "text")
        draw_paragraph(field[row, 1], "faint")
    else if (kind[row] == "row")
        draw_row(row)
    else if (kind[row] == "arrows")
        draw_arrows(row)
    else if (kind[row] == "bar")
        draw_bar(row)
    else if (kind[row] == "timeline")
        draw_timeline(field[row, 1], field[row, 2], longest_timeline)
    else if (kind[row] == "curve")
        add_curve(field[row, 1], field[row, 2])
    else
        draw_chart(field[row, 1], field[row, 2], field[row, 3] == "" ? 0 : evaluate(field[row, 3]))
    if (kind[row] == "timeline" && kind[row + 1] != "timeline")
        draw_span_legend()
}

$1 == "card" { own_card = $2; next }
NF > 0 && !/^#/ { read_line(++rows) }

END {
    if (failed)
        exit 2
    margin = EDGE + (label_width ? label_width + 6 : 0)
    column_width = (WIDTH - EDGE - margin) / larger(columns, 1)
    while (rows_drawn < rows)
        draw_described(++rows_drawn)
    print_svg()
}
