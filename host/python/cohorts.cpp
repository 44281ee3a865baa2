// Cohorts, for nullnet._core. Python runs each member itself, as it runs a single network.
#include <sstream>

#include "host/cohort/index.hpp"
#include "host/python/bindings.hpp"
#include "nullnet/cohort.hpp"

namespace nullnet::python {
namespace {

/// `runner` takes a member's index, Options and RunOptions, and gives its Result.
void run_members(const std::vector<MemberName>& names, const Options& options,
                 const RunOptions& run_options, const nb::callable& runner) {
  std::vector<Member> members;
  members.reserve(names.size());
  for (const MemberName& name : names) members.push_back({name, {}});
  run_cohort(std::move(members), options, run_options,
             [&](std::size_t i, const Question&, Options own, const RunOptions& files) {
               return nb::cast<Result>(runner(i, std::move(own), RunOptions(files)));
             });
}

}  // namespace

void bind_cohorts(nb::module_& m) {
  nb::class_<MemberName>(m, "MemberName")
      .def(nb::init<std::string, std::optional<double>>(), nb::arg("network"),
           nb::arg("density").none())
      .def_ro("network", &MemberName::network)
      .def_ro("density", &MemberName::density)
      .def("__str__", &cohort::text_of);
  nb::class_<Member>(m, "Member")
      .def_ro("name", &Member::name)
      .def("network", [](const Member& member) { return member.question.network; });
  nb::class_<MemberResult>(m, "MemberResult").def(nb::init<MemberName, Result>());
  nb::class_<StoredMember>(m, "StoredMember")
      .def_ro("name", &StoredMember::name)
      .def_ro("directory", &StoredMember::directory)
      .def_ro("begun", &StoredMember::begun);
  m.def("read_cohort", &read_cohort, Unlocked());
  m.def("run_cohort", &run_members);
  m.def("holds_cohort", &holds_cohort);
  m.def("stored_members", &stored_members);
  m.def("cohort_table", [](const Cohort& cohort) { return to_table(cohort); });
  m.def("cohort_notes", [](const Cohort& cohort) { return to_notes(cohort); });
  m.def("cohort_csv", [](const Cohort& cohort) { return to_csv(cohort); });
  m.def("cohort_json", [](const Cohort& cohort) {
    std::ostringstream out;
    write_json(out, cohort);
    return std::move(out).str();
  });
}

}  // namespace nullnet::python
