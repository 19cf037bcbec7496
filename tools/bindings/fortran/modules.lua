-- mpif.h, and the modules `mpi` and `mpi_f08`. They hold interfaces; the procedures are in C.
-- A result is `inout`, never `out`: gfortran 12 would give the call no line in the debugging information.

local arguments = require("arguments")

local heading = "! MPI for programs that run under Maquette. Generated from tools/bindings/.\n"

local function each(list, text_of)
    local texts = {}
    for _, item in ipairs(list) do
        texts[#texts + 1] = text_of(item)
    end
    return table.concat(texts)
end

local function fill(template, values)
    return (template:gsub("@([%w_]+)@", values))
end

local function integer_kind(constant)
    return constant.name == "MPI_DISPLACEMENT_CURRENT" and "(KIND=8)" or ""
end

-- The constants that are known by their address: see fortran/conversions.h. Like all of mpif.h, this
-- is valid in fixed and in free form.
local special_variables = [[
      INTEGER MPI_BOTTOM, MPI_IN_PLACE, MPI_ERRCODES_IGNORE(1)
      INTEGER MPI_UNWEIGHTED(1), MPI_WEIGHTS_EMPTY(1)
      CHARACTER(LEN=1) MPI_ARGVS_NULL(1,1), MPI_ARGV_NULL(1)
      COMMON /MPIPRIV1/ MPI_BOTTOM, MPI_IN_PLACE, MPI_STATUS_IGNORE
      COMMON /MPIPRIV2/ MPI_STATUSES_IGNORE, MPI_ERRCODES_IGNORE
      COMMON /MPIPRIVC/ MPI_ARGVS_NULL, MPI_ARGV_NULL
      COMMON /MPIFCMB5/ MPI_UNWEIGHTED
      COMMON /MPIFCMB9/ MPI_WEIGHTS_EMPTY
      SAVE /MPIPRIV1/, /MPIPRIV2/, /MPIPRIVC/, /MPIFCMB5/, /MPIFCMB9/
]]

local attribute_owners = { { "Comm", "MPI_Comm" }, { "Type", "MPI_Datatype" }, { "Win", "MPI_Win" } }

local function integer_constants(constants)
    return each(constants, function(constant)
        return ("      INTEGER%s %s\n      PARAMETER (%s=%d)\n"):format(
            integer_kind(constant), constant.name, constant.name, constant.value)
    end) .. [[
      LOGICAL MPI_SUBARRAYS_SUPPORTED, MPI_ASYNC_PROTECTS_NONBLOCKING
      PARAMETER (MPI_SUBARRAYS_SUPPORTED=.FALSE.)
      PARAMETER (MPI_ASYNC_PROTECTS_NONBLOCKING=.FALSE.)
      INTEGER MPI_STATUS_IGNORE(MPI_STATUS_SIZE)
      INTEGER MPI_STATUSES_IGNORE(MPI_STATUS_SIZE,1)
      EXTERNAL MPI_DUP_FN, MPI_NULL_COPY_FN, MPI_NULL_DELETE_FN
      EXTERNAL MPI_CONVERSION_FN_NULL
]] .. each(attribute_owners, function(owner)
        return fill("      EXTERNAL MPI_@1@_DUP_FN, MPI_@1@_NULL_COPY_FN\n      EXTERNAL MPI_@1@_NULL_DELETE_FN\n",
            { ["1"] = owner[1]:upper() })
    end) .. special_variables
end

-- DOUBLE PRECISION would widen under -fdefault-real-8.
local function include_file(constants)
    return heading .. integer_constants(constants) .. [[
      REAL(KIND=8) MPI_WTIME, MPI_WTICK, PMPI_WTIME, PMPI_WTICK
      EXTERNAL MPI_WTIME, MPI_WTICK, PMPI_WTIME, PMPI_WTICK
      INTEGER(KIND=8) MPI_AINT_ADD, MPI_AINT_DIFF
      INTEGER(KIND=8) PMPI_AINT_ADD, PMPI_AINT_DIFF
      EXTERNAL MPI_AINT_ADD, MPI_AINT_DIFF
      EXTERNAL PMPI_AINT_ADD, PMPI_AINT_DIFF
]]
end

local function each_handle(template)
    return each(arguments.handles, function(handle) return fill(template, { handle = handle }) end)
end

-- What both modules have.
local function types_module()
    return fill([[
module maquette_mpi_types
implicit none
private
public :: operator(==), operator(/=), MPI_Sizeof, PMPI_Sizeof
type, bind(c), public :: MPI_Status
integer :: maquette_bytes_low, maquette_bytes_high_and_cancelled, MPI_SOURCE, MPI_TAG, MPI_ERROR
end type
@types@interface
subroutine MPI_Sizeof(x, size, ierror)
type(*), dimension(..) :: x
integer, intent(inout) :: size
integer, optional, intent(inout) :: ierror
end subroutine
end interface
procedure(MPI_Sizeof) :: PMPI_Sizeof
contains
@comparisons@end module
]], {
        types = each_handle([[
type, bind(c), public :: MPI_@handle@
integer :: MPI_VAL
end type
interface operator(==)
module procedure same_@handle@
end interface
interface operator(/=)
module procedure other_@handle@
end interface
]]),
        comparisons = each_handle([[
elemental logical function same_@handle@(a, b)
type(MPI_@handle@), intent(in) :: a, b
same_@handle@ = a%MPI_VAL == b%MPI_VAL
end function
elemental logical function other_@handle@(a, b)
type(MPI_@handle@), intent(in) :: a, b
other_@handle@ = a%MPI_VAL /= b%MPI_VAL
end function
]]),
    })
end

local function body(what, name, names, declarations)
    local uses = declarations:find("c_ptr") and "use, intrinsic :: iso_c_binding, only: c_ptr\n" or ""
    return ("%s %s(%s)\n%simport\n%send %s\n"):format(what, name, table.concat(names, ", "), uses, declarations, what)
end

local function procedure_body(procedure, name, is_f08, takes_c_pointer)
    local names = {}
    local declarations = each(procedure.parameters, function(parameter)
        local kind = parameter.kind
        local text = (is_f08 or (takes_c_pointer and parameter.name == "baseptr")) and kind.f08 or kind.f90
        local keyword = kind.name or parameter.name
        names[#names + 1] = text and keyword
        return text and text:gsub("%$%$?", { ["$"] = keyword, ["$$"] = "$" }) .. "\n"
    end)
    if procedure.has_ierror then
        table.insert(names, "ierror")
        declarations = declarations .. ("integer%s, intent(inout) :: ierror\n"):format(is_f08 and ", optional" or "")
    elseif procedure.result then
        declarations = declarations .. ("%s :: %s\n"):format(arguments.numbers[procedure.result] or "real(8)", name)
    end
    return body(procedure.result and "function" or "subroutine", name, names, declarations)
end

-- Under that name, and under the profiling name.
local function interface(procedure, name, is_f08)
    return ("interface\n%send interface\nprocedure(%s) :: P%s\n"):format(
        procedure_body(procedure, name, is_f08), name, name)
end

local function overload(generic, specific)
    return each({ "", "P" }, function(p)
        return ("interface %s%s\nprocedure :: %s%s\nend interface\n"):format(p, generic, p, specific)
    end)
end

local function mpi_module(constants, procedures)
    return "module mpi\nuse maquette_mpi_types\nimplicit none\n" .. integer_constants(constants)
        .. each(procedures, function(procedure)
            local name = procedure.prefix .. procedure.name
            if procedure.is_large then
                return nil
            elseif not procedure.parameters.baseptr then
                return interface(procedure, name)
            end
            return each({ "", "P" }, function(p)
                return ("interface %s%s\n%s%send interface\n"):format(p, name, procedure_body(procedure, p .. name),
                    procedure_body(procedure, p .. name .. "_cptr", false, true))
            end)
        end) .. "end module\n"
end

-- The callbacks' arguments, as "type name".
local function callback_interfaces()
    local types = setmetatable({
        address = arguments.numbers.MPI_Aint, count = arguments.numbers.MPI_Count,
        offset = arguments.numbers.MPI_Offset, pointer = "type(c_ptr), value", integer = "integer", logical = "logical",
    }, { __index = function(_, handle) return "type(" .. handle .. ")" end })
    local texts = {}
    local function add(name, list, ...)
        local names, declarations = {}, ""
        for type, argument in list:gmatch("([%w_]+) ([%w_]+)") do
            table.insert(names, argument)
            declarations = declarations .. ("%s :: %s\n"):format(types[type], argument)
        end
        table.insert(texts, ("abstract interface\n%send interface\n"):format(
            body("subroutine", "MPI_" .. name, names, declarations)))
        for _, predefined in ipairs({ ... }) do
            table.insert(texts, ("procedure(MPI_%s) :: MPI_%s\n"):format(name, predefined))
        end
    end
    local last = ", address extra_state, integer ierror"
    for suffix, count in pairs({ [""] = "integer", _c = "count" }) do
        add("User_function" .. suffix, "pointer invec, pointer inoutvec, " .. count .. " len, MPI_Datatype datatype")
        add("Datarep_conversion_function" .. suffix, "pointer userbuf, MPI_Datatype datatype, " .. count
            .. " count, pointer filebuf, offset position" .. last, "CONVERSION_FN_NULL" .. suffix)
    end
    add("Datarep_extent_function", "MPI_Datatype datatype, address extent" .. last)
    for _, owner in ipairs(attribute_owners) do
        local name, first = owner[1], owner[2] .. " object, integer keyval, "
        add(name .. "_copy_attr_function", first .. [[address extra_state, address attribute_val_in,
            address attribute_val_out, logical flag, integer ierror]], name .. "_DUP_FN", name .. "_NULL_COPY_FN")
        add(name .. "_delete_attr_function", first .. "address attribute_val" .. last, name .. "_NULL_DELETE_FN")
    end
    for _, name in ipairs({ "Comm", "File", "Session", "Win" }) do
        add(name .. "_errhandler_function", ("MPI_%s %s, integer error_code"):format(name, name:lower()))
    end
    add("Grequest_query_function", "address extra_state, MPI_Status status, integer ierror")
    add("Grequest_free_function", last)
    add("Grequest_cancel_function", "address extra_state, logical complete, integer ierror")
    table.sort(texts)
    return table.concat(texts)
end

local function f08_module(constants, procedures)
    return "module mpi_f08\nuse maquette_mpi_types\nimplicit none\n" .. each(constants, function(constant)
        if constant.type and constant.type ~= "MPI_Offset" then
            return fill("type(@type@), parameter :: @name@ = @type@(@value@)\n", constant)
        end
        return ("integer%s, parameter :: %s = %d\n"):format(integer_kind(constant), constant.name, constant.value)
    end) .. [[
logical, parameter :: MPI_SUBARRAYS_SUPPORTED = .true., MPI_ASYNC_PROTECTS_NONBLOCKING = .true.
type(MPI_Status), target :: MPI_STATUS_IGNORE, MPI_STATUSES_IGNORE(1)
]] .. special_variables .. callback_interfaces() .. each(procedures, function(procedure)
        local name = procedure.f08_name and procedure.prefix .. procedure.f08_name
        return name and interface(procedure, name, true) .. overload(procedure.prefix .. procedure.generic_name, name)
    end) .. "end module\n"
end

local function source(constants, procedures)
    return heading .. types_module() .. mpi_module(constants, procedures) .. f08_module(constants, procedures)
end

return { include_file = include_file, source = source }
