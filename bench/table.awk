# Prints one workload's JSON lines, Integral's first, as a table. Exits with 1 if a rival's check disagrees with ours.
BEGIN {
    # Embree and FCL are not physics engines. They are shown, but no share is taken of them.
    aside["embree"] = aside["fcl"] = 1
    tolerance["raycast"] = tolerance["narrowphase"] = tolerance["skinning"] = 0.0001
    tolerance["models"] = tolerance["tree"] = 0.00001
    tolerance["pile"] = 0.1
    # These are judged without the rasteriser, which would be most of any engine's time.
    without_gpu["models"] = without_gpu["sprites"] = 1
    c_target = 0.05
}

/^[{]/ {
    gsub(/[{}"]/, "")
    rows++
    count = split($0, fields, ",")
    for (i = 1; i <= count; i++) {
        split(fields[i], pair, ":")
        cell[rows, pair[1]] = pair[2]
        if (pair[1] !~ /^(workload|peer|ms|check)$/)
            notes[rows] = notes[rows] "  " pair[1] " " pair[2]
    }
}

function agrees(row,    difference, allowed) {
    difference = cell[row, "check"] - cell[1, "check"]
    allowed = tolerance[cell[1, "workload"]] * cell[row, "check"]
    if (difference * difference > allowed * allowed)
        return 0

    difference = cell[row, "lit"] - cell[1, "lit"]
    allowed = cell[1, "workload"] == "sprites" ? 0 : 0.001 * cell[row, "lit"]
    return difference * difference <= allowed * allowed
}

function print_verdict(rival,    share, row) {
    if (!rival) {
        print "  No rival ran, so there is no share."
        return
    }
    share = cell[1, judged] / cell[rival, judged]
    printf "  Integral takes %.2f of %s's %s", share, cell[rival, "peer"], (judged == "ms" ? "time" : judged)
    if (target != "")
        printf "; the target of %s is %s", target, (share <= target + 0 ? "met" : "MISSED")
    print "."

    if ((1, "c_ms") in cell) {
        share = cell[1, "c_ms"] / cell[rival, "ms"]
        printf "  From C it takes %.3f; the target of %s is %s.\n", share, c_target, (share <= c_target ? "met" : "MISSED")
    }
    for (row = 2; row <= rows; row++)
        if (cell[row, "peer"] == "love" && (row, "peak_rss_mib") in cell) {
            share = cell[1, "peak_rss_mib"] / cell[row, "peak_rss_mib"]
            printf "  It takes %.2f of love's memory; the target of 1 is %s.\n", share, (share <= 1 ? "met" : "MISSED")
        }
}

END {
    if (!rows)
        exit 1
    judged = cell[1, "workload"] in without_gpu ? "no_gpu_ms" : "ms"
    # Godot skins as it draws, so only LOVE's update does the same work as ours.
    if (cell[1, "workload"] == "skinning") {
        judged = "update_ms"
        for (row = 2; row <= rows; row++)
            if (cell[row, "peer"] ~ /^godot/)
                aside[cell[row, "peer"]] = 1
    }
    for (row = 2; row <= rows; row++)
        if (!(cell[row, "peer"] in aside) && (!rival || cell[row, judged] + 0 < cell[rival, judged] + 0))
            rival = row

    printf "%-12s %10s %6s %14s\n", cell[1, "workload"], "ms", "share", "check"
    for (row = 1; row <= rows; row++) {
        share = rival ? sprintf("%.2f", cell[row, judged] / cell[rival, judged]) : "-"
        printf "  %-10s %10.3f %6s %14s%s%s\n", cell[row, "peer"], cell[row, "ms"], share, cell[row, "check"],
            (agrees(row) ? "" : " DIFFERS"), notes[row]
        differs = differs || !(agrees(row) || cell[row, "peer"] in aside)
    }
    print_verdict(rival)
    print ""
    exit differs
}
