-- Between languages. A status has one layout in all of them.

local chapter = require("chapter").new({ "smpi/api/fortran/statuses.h" })

local statuses = {
    c = "MPI_Status *c_status", f = "MPI_Fint *f_status", f08 = "MPI_F08_status *f08_status",
}
for from, source in pairs(statuses) do
    for to, target in pairs(statuses) do
        if from ~= to then
            chapter.query(("Status_%s2%s"):format(from, to), ("{const %s}!; {%s}!"):format(source, target), {
                does = ("call_copy_status(&call, %s_status, %s_status)"):format(from, to),
            })
        end
    end
end

return chapter
