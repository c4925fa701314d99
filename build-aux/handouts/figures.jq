# Turns a result file into lines of "NAME<tab>VALUE", with the names that doc/handouts.md lists.

def named($prefix): to_entries[] | select(.value != null) | "\($prefix).\(.key)\t\(.value)";

def numbers_only: (. // {}) | with_entries(select(.value | type == "number"));

# What tells a measurement from the others of its variant.
def case($usual):
    (if .input then ".input=\(.input)" else "" end) +
    if .sweep then ".\(.sweep)=\(.parameters[.sweep])"
    else [.parameters | to_entries[] | select(.value != $usual[.key]) | ".only.\(.key)=\(.value)"][0] // ""
    end;

def figures:
    if .unit == "cycles" then {cycles: .median}
    else {ms: .median, us: (1000 * .median), first_ms: .first, gbs: (.bytes / .median / 1e6),
          gflops: (if .flops then .flops / .median / 1e6 else null end),
          tflops: (if .precision then .flops / .median / 1e9 else null end)}
    end +
    {error, watts, mhz: .loaded_clock_mhz, extra_gib: (if .extra_bytes then .extra_bytes / 1073741824 else null end),
     percent: (if .ceiling_share then 100 * .ceiling_share else null end),
     occupancy: (if .occupancy then 100 * .occupancy else null end),
     spans: (if .trace then .trace.spans | map(map(tostring) | join(",")) | join(";") else null end)};

(.system.gpu | numbers_only | named("\($card).gpu")),
(.system.cpu | numbers_only | named("\($card).cpu")),
(.labs[] | .name as $lab | .measurements as $all |
    (.link_gbs | numbers_only | named("\($card).\($lab).link")),
    (.measurements[] | select(.status == "ok") | .experiment as $own |
        first($all[] | select(.experiment == $own)).parameters as $usual |
        "\($card).\($lab).\(.experiment).\(.variant)\(case($usual))" as $name | figures | named($name)))
