# Makes one Markdown table of run's rows (title, tab, result) and Google Benchmark's JSON, which it
# reads line by line because a benchmark that ran out of time leaves it unfinished.

function text(  found) {
  found = $0
  sub(/^[^:]*: "?/, "", found)
  sub(/"?,?$/, "", found)
  return found
}

function si(value) {
  if (value >= 1e9) return sprintf("%.3g G", value / 1e9)
  if (value >= 1e6) return sprintf("%.3g M", value / 1e6)
  return value >= 999.5 ? sprintf("%.3g k", value / 1e3) : sprintf("%.3g", value)
}

function shown(subject, processor) {
  if ((subject, processor) in failure) return "FAILED: " failure[subject, processor]
  if (!((subject, processor) in rate)) return "not run"
  return si(rate[subject, processor]) unit[subject] "/s"
}

function row(item, cuda, cpu, target, result) {
  printf "| %s | %s | %s | %s | %s |\n", item, cuda, cpu, target, result
}

function against(item, subject, least,  result) {
  result = "not run"
  if ((subject, "cuda") in rate) result = rate[subject, "cuda"] >= least ? "met" : "missed"
  row(item, shown(subject, "cuda"), shown(subject, "cores"), si(least) " a second on an H100", result)
}

function beside_cpu(subject,  ratio, result, main, least) {
  result = "not run"
  main = subject ~ /^(generate.pa|step.(degree|connected)|measure.(betweenness|path_length|motif4))\//
  least = subject == "job/default/1000" ? 10 : main ? 5 : 0
  if ((subject, "cuda") in rate && (subject, "cores") in rate) {
    ratio = rate[subject, "cuda"] / rate[subject, "cores"]
    result = sprintf("%.1fx%s", ratio, !least ? "" : ratio >= least ? ", met" : ", missed")
  }
  row(subject, shown(subject, "cuda"), shown(subject, "cores"), least ? least "x" : "", result)
}

function shapes(subject, shared,  lanes, shape, list, best, result) {
  for (lanes = 32; lanes <= 512; lanes *= 2) {
    shape = "cuda:lanes=" lanes ",shared=" shared
    if (!((subject, shape) in rate)) continue
    list = list (list == "" ? "" : ", ") lanes ": " si(rate[subject, shape])
    if (rate[subject, shape] <= best) continue
    best = rate[subject, shape]
    result = "best with " lanes " lanes"
  }
  if (list == "") return
  if ((subject, "cuda") in rate) result = result sprintf(", %.2fx the default", best / rate[subject, "cuda"])
  row(subject (shared ? ", shared memory where it fits" : ", global memory"), list unit[subject] "/s", "", "", result)
}

FILENAME ~ /\.row$/ { checks[++check_count] = $0; next }
/^ *"gpu":/ { gpu = text() }
/^ *"name":/ {
  split(text(), part, "/")
  subject = part[1] "/" part[2] "/" part[3]
  processor = part[4]
  if (!(subject in unit)) { subjects[++subject_count] = subject; unit[subject] = " graphs" }
}
/^ *"error_message":/ { failure[subject, processor] = text() }
/^ *"attempts":/ { rate[subject, processor] = text() + 0; unit[subject] = " attempts" }
/^ *"graphs":/ { if (unit[subject] == " graphs") rate[subject, processor] = text() + 0 }

END {
  print "GPU: " (gpu == "" ? "unknown" : gpu) ".\n"
  row("item", "CUDA", "CPU, all cores", "target", "result")
  print "|---|---|---|---|---|"
  for (i = 1; i <= check_count; ++i) {
    split(checks[i], part, "\t")
    row(part[1], "", "", "", part[2])
  }
  against("switch attempts at 1,000 nodes", "step/degree/1000", 2e10)
  against("exact betweenness at 1,000 nodes", "measure/betweenness/1000", 3e4)
  for (i = 1; i <= subject_count; ++i) beside_cpu(subjects[i])
  for (i = 1; i <= subject_count; ++i) { shapes(subjects[i], 1); shapes(subjects[i], 0) }
}
