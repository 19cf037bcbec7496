-- Defines the blocking, the nonblocking and the persistent form of a collective. In `does`, FORM
-- stands for the struct coll_form.
return function(chapter, name, parameters, does)
    for _, form in ipairs({
        { name, "", "NULL" },
        { "I" .. name:lower(), "; new_request request", "&$request" },
        { name .. "_init", "; info info; new_request request", "&$request, true" },
    }) do
        chapter.define(form[1], parameters .. form[2], {
            does = does:gsub("%f[%u_]FORM%f[^%u_]", "(struct coll_form){" .. form[3] .. "}"),
        })
    end
end
