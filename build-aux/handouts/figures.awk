# The recorded figures by name, and arithmetic on them. The pages and the pictures both use it.

BEGIN {
    while ((getline entry <figures_file) > 0) {
        split(entry, entry_parts, "\t")
        figure[entry_parts[1]] = entry_parts[2]
        figure_names[++figure_count] = entry_parts[1]
    }
}

FNR == 1 {
    own_card = "h100"
    split(FILENAME, path_parts, "/")
    own_lab = path_parts[1] == "labs" ? path_parts[2] : ""
}

function complain(message) {
    print FILENAME ":" (line_at_fault ? line_at_fault : FNR) ": " message >"/dev/stderr"
    failed = 1
}

function fail(message) {
    complain(message)
    exit 2
}

function trim(text) {
    sub(/^[ \t]+/, "", text)
    sub(/[ \t]+$/, "", text)
    return text
}

# A name may leave out the card and the lab that its page is about. Gives "" if it is unknown.
function full_name(name,    dot, tries, i) {
    dot = index(name, ".")
    tries[1] = own_card "." own_lab "." name
    tries[2] = own_card "." name
    tries[3] = substr(name, 1, dot) own_lab substr(name, dot)
    tries[4] = name
    for (i = 1; i <= 4; i++)
        if (tries[i] in figure)
            return tries[i]
    return ""
}

function recorded(name) {
    if (full_name(name) == "")
        fail("the recorded runs have no figure '" name "'")
    return figure[full_name(name)]
}

function read_factor(    token, value) {
    token = tokens[next_token++]
    if (token == "(") {
        value = read_sum()
        if (tokens[next_token++] != ")")
            fail("a ')' is missing in '" formula "'")
        return value
    }
    if (token ~ /^[0-9.]+(e-?[0-9]+)?$/)
        return token + 0
    if (token !~ /^[a-z]/)
        fail("a number or a name is missing in '" formula "'")
    return recorded(token) + 0
}

function read_product(    value, operator, other) {
    value = read_factor()
    while (tokens[next_token] ~ /^[*\/]$/) {
        operator = tokens[next_token++]
        other = read_factor()
        if (operator == "/" && other == 0)
            fail("'" formula "' divides by zero")
        value = operator == "*" ? value * other : value / other
    }
    return value
}

function read_sum(    value, sign) {
    value = read_product()
    while (tokens[next_token] ~ /^[-+]$/) {
        sign = tokens[next_token++] == "+" ? 1 : -1
        value += sign * read_product()
    }
    return value
}

# Names hold hyphens, so operators stand between spaces. A chain such as a < b < c gives 1 or 0.
function evaluate(text,    count, value, left, right, holds) {
    formula = trim(text)
    gsub(/[()]/, " & ", text)
    count = split(text, tokens, " ")
    next_token = 1
    value = left = read_sum()
    for (holds = 1; tokens[next_token] == "<"; left = right) {
        next_token++
        right = read_sum()
        value = holds = holds && left < right
    }
    if (next_token <= count)
        fail("'" tokens[next_token] "' is unexpected in '" formula "'")
    return value
}

# Up to four significant digits, as the labs print them.
function four_digits(value) {
    return sprintf("%." (value >= 999.95 ? 0 : value >= 99.995 ? 1 : value >= 9.9995 ? 2 : 3) "f", value)
}

function time_text(ms) {
    return ms < 1 ? four_digits(1000 * ms) " µs" : four_digits(ms) " ms"
}
