# Prints a Markdown page with its listings, tables and figures brought up to date.

function with_commas(number) {
    while (match(number, /^-?[0-9]+/) && RLENGTH > (number ~ /^-/ ? 4 : 3))
        number = substr(number, 1, RLENGTH - 3) "," substr(number, RLENGTH - 2)
    return number
}

# The new figure keeps the decimals and the commas of the one that it replaces.
function written_like(old, value,    decimals, number) {
    decimals = index(old, ".") ? length(old) - index(old, ".") : 0
    number = sprintf("%." decimals "f", value)
    return old ~ /,/ ? with_commas(number) : number
}

function refresh_figures(line,    done, start, end, before, kind, text) {
    while (match(line, /<!--[=?]/)) {
        start = RSTART
        before = substr(line, 1, start - 1)
        kind = substr(line, start + 4, 1)
        line = substr(line, start + 5)
        if (!(end = index(line, "-->")))
            fail("a formula must end on its own line")
        text = substr(line, 1, end - 1)
        line = substr(line, end + 3)

        if (kind == "?" && !index(text, " < "))
            fail("the claim '" trim(text) "' compares nothing")
        if (kind == "?" && !evaluate(text))
            complain("the claim '" trim(text) "' no longer holds; rewrite its sentence")
        if (kind == "=" && !match(before, /-?[0-9]([0-9,]*[0-9])?(\.[0-9]+)?$/))
            fail("a number must stand just before the formula '" trim(text) "'")
        if (kind == "=") {
            start = RSTART
            before = substr(before, 1, start - 1) written_like(substr(before, start), evaluate(text))
        }
        done = done before "<!--" kind text "-->"
    }
    return done line
}

function print_listing(request,    colon, path, i) {
    colon = index(request ":", ":")
    path = substr(request, 1, colon - 1)
    cut_listing(path, trim(substr(request, colon + 1)))
    print "```" (path ~ /\.cuh?$/ ? "cuda" : path ~ /\.[ch]$/ ? "c" : "text")
    for (i = 1; i <= excerpt_length; i++)
        print excerpt[i]
    print "```"
}

# A cell for a figure that only some variants have.
function optional_cell(name, format) {
    return full_name(name) == "" ? " |" : sprintf(" " format " |", recorded(name))
}

# "EXPERIMENT[ CASE]: VARIANT...". The first variant decides the columns, and is the baseline.
function print_table(request,    halves, table, variants, count, suffix, first, unit, rate, name, i) {
    if (split(request, halves, ":") != 2 || !(count = split(halves[2], variants, " ")))
        fail("a table is asked for as in: table kernel: original tuned")
    suffix = split(halves[1], table, " ") > 1 ? "." table[2] "." : "."
    first = table[1] "." variants[1] suffix
    unit = full_name(first "cycles") != "" ? "cycles" : "ms"
    rate = full_name(first "percent") == "" ? "" : full_name(first "tflops") != "" ? "tflops" : "gbs"

    printf "| Variant | %s |", (unit == "ms" ? "Time" : "Cycles")
    if (rate)
        printf " %s | Share of the ceiling |", (rate == "gbs" ? "GB/s" : "TFLOP/s")
    print " Speed-up |\n|---|--:|--:|" (rate ? "--:|--:|" : "")
    for (i = 1; i <= count; i++) {
        name = table[1] "." variants[i] suffix
        printf "| `%s` | %s |", variants[i],
            (unit == "ms" ? time_text(recorded(name unit) + 0) : sprintf("%.0f", recorded(name unit)))
        if (rate)
            printf "%s%s", optional_cell(name rate, recorded(name rate) + 0 < 100 ? "%.1f" : "%.0f"),
                optional_cell(name "percent", "%.1f%%")
        printf (recorded(first unit) / recorded(name unit) < 0.1 ? " %.2g× |\n" : " %.2f× |\n"),
            recorded(first unit) / recorded(name unit)
    }
}

# What the last refresh wrote below a request is dropped.
dropping == "table" && /^\|/ { next }
dropping == "listing" && /^```/ { dropping = "code"; next }
dropping == "code" { dropping = $0 == "```" ? "" : dropping; next }
{ dropping = "" }

# A code block is left as it is, so that a page can show these comments.
fence { fence = trim($0) == fence ? "" : fence; print; next }
match($0, /^ *```+/) { fence = trim(substr($0, 1, RLENGTH)); print; next }

/^<!-- card [a-z0-9]+ -->$/ { own_card = $3 }

/^<!-- (listing|table) .* -->$/ {
    print
    dropping = $2
    wanted = substr($0, length($2) + 7, length($0) - length($2) - 10)
    if (dropping == "listing")
        print_listing(wanted)
    else
        print_table(wanted)
    next
}

/^ *([-*] +|[0-9]+\. +)?<!--[=?]/ { fail("a formula cannot start a line: Markdown would end the paragraph") }
{ print refresh_figures($0) }

END {
    if (!failed && (fence || dropping == "code"))
        complain("a code block has no end")
    exit failed ? 2 : 0
}
