# Turns a list of forms into CUDA: kernels of inline PTX, and a table that describes each form.
# A form's operands are the registers x0, x1 and so on, results first. Each has a slot of memory,
# which a source is loaded from and a result stored to. In the PTX, %0 is the thread's place in the
# first slot, %1 is the start of that slot, and %2 is 16 bytes of shared memory of the thread's own.

BEGIN {
    SLOT_BYTES = 256
    MATRIX_SLOTS = 8
    BATCH_SLOTS = 256
    batches = 0
    print "#include \"launch.cuh\""
    open_batch()
}

/^#/ || NF == 0 { next }
$2 == ":=" { named[$1] = choices_of($3); next }

{
    parts = split($0, part, / : /)
    operands = part[2]
    error = parts > 2 ? substr($0, length(part[1] part[2]) + 7) : ""
    word_count = split(part[1], word, " ")
    expand(1, "")
}

END {
    print "}"
    printf "%s", error_functions
    print "const struct form forms[] = {\n" table "{0}};"
    printf "const kernel_pointer kernels[] = {"
    for (i = 0; i <= batches; i++) printf "batch_%d, ", i
    print "};"
}

function choices_of(text,    count, choice, i, all) {
    count = split(text, choice, "|")
    for (i = 1; i <= count; i++)
        all = all (i > 1 ? "|" : "") (choice[i] in named ? named[choice[i]] : choice[i])
    return all
}

function expand(place, name,    text, count, choice, i) {
    if (place > word_count) return write_form(substr(name, 2))
    text = word[place]
    if (sub(/\?$/, "", text)) expand(place + 1, name)
    count = split(choices_of(text), choice, "|")
    for (i = 1; i <= count; i++) expand(place + 1, name "." choice[i])
}

function open_batch() {
    printf "__global__ void batch_%d(uint64_t *all, size_t slots)\n{\n    FIND_PLACES;\n", batches
    slots_used = 0
}

function bits_of(type) {
    if (type ~ /^e[45]m[23]/) return 8 * (type ~ /x/ ? substr(type, 6) : 1)
    if (type ~ /x2$/ || type !~ /[0-9]$/) return 32
    sub(/^[a-z]+/, "", type)
    return type + 0
}

function begin_form() {
    operand_count = result_slots = slot_count = 0
    kinds = declarations = before = after = ""
}

function take_slots(kind, count, is_result,    offset) {
    offset = (slots_used + slot_count) * SLOT_BYTES
    slot_count += count
    if (is_result) result_slots += count
    while (count-- > 0) kinds = kinds kind " "
    return offset
}

function new_register(type,    register) {
    register = "x" operand_count++
    declarations = declarations ".reg ." type " " register "; "
    return register
}

# A register that has a slot. A predicate or a carry is kept there as a number.
function operand(kind, is_result,    type, register, place) {
    type = "b" (bits_of(kind) < 16 ? 16 : bits_of(kind))
    register = new_register(type)
    place = "[%0+" take_slots(kind, 1, is_result) "]"
    if (is_result) after = after "st." type " " place ", " register "; "
    else before = before "ld." type " " register ", " place "; "
    return register
}

function end_form(name, body, values, allowed,    function_name) {
    printf "    RUN(\"{ %s%s%s %s}\");\n", declarations, before, body, after
    function_name = allowed == "" ? "0" : allowed in error_named ? error_named[allowed] : ""
    if (function_name == "") {
        function_name = error_named[allowed] = "error_" (++errors)
        error_functions = error_functions "ERROR_BOUND(" function_name ", " allowed ")\n"
    }
    table = table sprintf("{\"%s\", \"%s\", \"%s\", %d, %d, %d, %d, %s, %s},\n", name, kinds,
        declarations body, batches, slots_used, result_slots, slot_count, values, function_name)
    slots_used += slot_count
    if (slots_used >= BATCH_SLOTS) {
        print "}"
        batches++
        open_batch()
    }
}

function write_form(name,    count, piece, i) {
    type_count = 0
    count = split(name, piece, ".")
    for (i = 2; i <= count; i++) {
        if (piece[i] ~ /^(pred|((b|u|s|f|bf|tf)[0-9]+|e4m3|e5m2)(x2)?)$/) types[++type_count] = piece[i]
        if (piece[i] ~ /^m[0-9]+n[0-9]+k/) split(substr(shape = piece[i], 2), size, /[nk]/)
    }
    if (name ~ /^w?mma/) write_products(name)
    else if (name ~ /^red/ || (name ~ /^atom/ && operands ~ /^t t =/)) write_atomic(name)
    else write_plain(name, operands (name ~ /^setp?\..*\.(and|or|xor)\./ ? " pred" : ""))
}

function kind_of(token) {
    if (token == "w") return substr(types[1], 1, 1) 2 * bits_of(types[1])
    return token == "t" ? types[1] : token == "u" ? types[2] : token
}

function write_plain(name, description,    count, token, i, is_result, kind, register, shown,
                     results, sources, first, last, add) {
    begin_form()
    count = split(description, token, " ")
    is_result = 1
    add = name ~ /^sub/ ? "sub" : "add"
    for (i = 1; i <= count; i++) {
        kind = kind_of(token[i])
        if (kind == "=") { is_result = 0; continue }
        shown = register = kind ~ /^[0-9]/ ? kind : operand(kind, is_result)
        if (kind == "pred") {
            shown = "p" register
            first = first ".reg .pred " shown "; "
            if (is_result) last = last " selp.b32 " register ", 1, 0, " shown ";"
            else first = first "setp.ne.b32 " shown ", " register ", 0; "
        }
        if (kind == "carry" && is_result) last = last " " add "c.u32 " register ", 0, 0;"
        else if (kind == "carry")
            first = first add ".cc.u32 " register ", " (add == "add" ? "-1" : "0") ", " register "; "
        else if (is_result) results = results (results == "" ? "" : "|") shown
        else sources = sources ", " shown
    }
    gsub(/ /, ",", description)
    end_form(name ":" description, first instruction(name, results, sources) last, "EDGE_VALUES", error)
}

function instruction(name, results, sources,    type, space, place) {
    if (name ~ /^ldmatrix/) {
        gsub(/\|/, ", ", results)
        return "st.shared.v4.b32 [%2], {" substr(sources, 3) "}; bar.warp.sync -1; " \
            name " {" results "}, [%2]; bar.warp.sync -1;"
    }
    if (name ~ /^stmatrix/) {
        gsub(/\|/, ", ", results)
        return "st.shared.v4.b32 [%2], {1, 2, 3, 4}; bar.warp.sync -1; " \
            name " [%2], {" substr(sources, 3) "}; bar.warp.sync -1; " \
            "ld.shared.v4.b32 {" results "}, [%2]; bar.warp.sync -1;"
    }
    # Beside bf16, ptxas takes a byte only in a register of 8 bits.
    if (name ~ /^cvt.*[us]8\.bf16/)
        return ".reg .b8 low; " name " low" sources "; mov.b16 " results ", {low, 0};"
    if (name ~ /^cvt.*bf16\.[us]8/)
        return ".reg .b8 low, high; mov.b16 {low, high}" sources "; " name " " results ", low;"
    if (name !~ /^atom/) return name " " results sources ";"
    space = substr(name, 5, 7)
    type = space ".b" bits_of(types[1])
    place = space == ".shared" ? "[%2]" : "[%0+" slots_used * SLOT_BYTES "]"
    return "st" type " " place ", x1; " name " x0, " place substr(sources, 5) "; ld" type " x0, " place ";"
}

# The lists are numbered as the operands are written: memory afterwards, the old value, memory
# before, b and c. In global memory, vectors borrow the first two slots, for 16 bytes in each lane.
function write_atomic(name,    is_wide, kind, count, i, n, register, list, body, space, move, place) {
    begin_form()
    is_wide = types[1] == "b128"
    kind = is_wide ? "b64" : types[1]
    count = is_wide ? 2 : match(name, /\.v[248]/) ? substr(name, RSTART + 2, 1) + 0 : 1
    for (n = 1; n <= (name ~ /^atom/ ? 2 : 1); n++)
        for (i = 1; i <= count; i++) list[n] = list[n] ", " operand(kind, 1)
    for (i = 1; i <= count; i++) {
        for (n = 3; n <= (name ~ /cas/ ? 5 : 4); n++)
            list[n] = list[n] ", " (register[n] = operand(kind, 0))
        # Each half of b is often the same as memory's.
        if (name ~ /cas/)
            body = body sprintf("and.b64 %s, %s, 0x100000001; xor.b64 %s, %s, %s; ", register[4],
                register[4], register[4], register[4], register[3])
    }
    for (n in list) list[n] = count > 1 ? "{" substr(list[n], 3) "}" : substr(list[n], 3)

    space = name ~ /shared/ ? ".shared" : ".global"
    place = space == ".shared" ? "%2" : "cell"
    body = body ".reg .b64 cell; add.u64 cell, %0, " slots_used * SLOT_BYTES "; " \
        (count > 1 ? "add.u64 cell, cell, %0; sub.u64 cell, cell, %1; " : "")
    move = space (is_wide ? ".b128" : (count > 1 ? ".v" count : "") ".b" bits_of(kind))
    for (n = 1; is_wide && n in list; n++) {
        body = body ".reg .b128 wide" n "; " (n > 2 ? "mov.b128 wide" n ", " list[n] "; " : "")
        if (n <= 2) after = "mov.b128 " list[n] ", wide" n "; " after
        list[n] = "wide" n
    }
    body = body transfer("st" move, place, list[3]) name " " (2 in list ? list[2] ", " : "") \
        "[" place "], " list[4] (5 in list ? ", " list[5] : "") "; " \
        transfer("ld" move, place, list[1])
    end_form(name ":" count, body "bar.warp.sync -1;", "EDGE_VALUES", "")
}

# ld and st have no vectors of eight.
function transfer(name, place, registers,    half) {
    if (sub(/v8/, "v4", name)) {
        match(registers, /^[^,]*,[^,]*,[^,]*,[^,]*/)
        half = RLENGTH
        return transfer(name, place, substr(registers, 1, half) "}") \
            transfer(name, place "+8", "{" substr(registers, half + 3))
    }
    return name (name ~ /^st/ ? " [" place "], " registers : " " registers ", [" place "]") "; "
}

# Each product is tried on small whole numbers, where it must be exact, and on fractions. Those are
# below 1 in size, so the k + 1 terms and every partial sum are below k + 1. Each of the additions,
# on the card and here, loses less than a last place of that, however they are ordered and rounded.
function write_products(name,    digits, allowed) {
    if (type_count == 2) {
        types[4] = types[2]
        types[2] = types[3] = "f16"
    }
    digits = types[1] == "f64" ? 52 : types[1] == "f16" || types[4] == "f16" ? 10 : 23
    allowed = sprintf("2 * %d * %d * exp2(-%d)", size[3], size[3] + 1, digits)
    if (name ~ /^wmma/) {
        write_wmma(name, "row", "col", 0, "SMALL_INTEGERS", "")
        write_wmma(name, "col", "row", 1, "SMALL_INTEGERS", "")
        if (types[1] != "s32" && name ~ /row\.col/)
            write_wmma(name, "row", "row", 0, "FRACTIONS", allowed)
    } else {
        write_mma(name, "SMALL_INTEGERS", "")
        if (types[1] != "s32") write_mma(name, "FRACTIONS", allowed)
    }
}

# Matrices are numbered as their types are: D, A, B, C.
function rows_of(matrix) { return matrix == 3 ? size[3] : size[1] }
function columns_of(matrix) { return matrix == 2 ? size[3] : size[2] }

function fragment(name, matrix,    type, bits, count, list, kind) {
    type = types[matrix]
    bits = type == "f64" ? 64 : 32
    count = rows_of(matrix) * columns_of(matrix) * bits_of(type) / bits / 32
    if (name ~ /^mma.*m8n8k4.*f16/) count *= 4
    if (name ~ /^wmma/ && type == "f16" && (matrix == 2 || matrix == 3)) count = 8
    kind = type ~ /f16$/ ? type "x2" : type ~ /^e/ ? type "x4" : bits_of(type) < 32 ? "b32" : type
    while (count-- > 0)
        list = list ", " (name ~ /^wmma/ ? new_register("b" bits) : operand(kind, matrix == 1))
    return "{" substr(list, 3) "}"
}

function write_mma(name, values, allowed,    matrix, list) {
    begin_form()
    for (matrix = 1; matrix <= 4; matrix++) list = list ", " fragment(name, matrix)
    end_form(name ":" tolower(values), name substr(list, 2) ";", values, allowed)
}

function write_wmma(name, c_layout, d_layout, is_strided, values, allowed,    layout, matrix, list,
                    registers, place, rest, stride, loads, store) {
    begin_form()
    match(name, /(row|col)\.(row|col)/)
    split(d_layout "." substr(name, RSTART, RLENGTH) "." c_layout, layout, ".")
    for (matrix = 1; matrix <= 4; matrix++) {
        registers = fragment(name, matrix)
        list = list ", " registers
        place = "[%1+" take_slots(types[matrix], MATRIX_SLOTS, matrix == 1) "]"
        rest = ".sync.aligned." layout[matrix] "." shape "." types[matrix] " "
        stride = layout[matrix] == "row" ? columns_of(matrix) : rows_of(matrix)
        stride = is_strided ? ", " 2 * stride "; " : "; "
        if (matrix == 1) store = "wmma.store.d" rest place ", " registers stride
        else loads = loads "wmma.load." substr("dabc", matrix, 1) rest registers ", " place stride
    }
    end_form(name ":" tolower(values) (is_strided ? ",strided" : ""),
        loads name substr(list, 2) "; " store, values, allowed)
}
