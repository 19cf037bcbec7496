-- Topologies.

local chapter = require("chapter").new({ "smpi/api/topologies.h" })
local define, query, local_call, kinds = chapter.define, chapter.query, chapter.local_call, chapter.kinds

local on_cartesian, on_graph = "comm_with_topology comm(MPI_CART); ", "comm_with_topology comm(MPI_GRAPH); "
local on_distributed = "comm_with_topology comm(MPI_DIST_GRAPH); "
kinds.node = { c = "int $", check = 'check_range(&call, "$", $, 0, $size - 1, MPI_ERR_RANK)' }

query("Topo_test", "comm comm; int_result status", {
    sets = "$status = call_topology(&call) ? call_topology(&call)->kind : MPI_UNDEFINED",
})

local grid = "int ndims; {const int dims[]}; {const int periods[]}; "
local_call("Dims_create", "int nnodes; int ndims; {int dims[]}", {
    does = "call_create_dims(&call, nnodes, ndims, dims)",
})
define("Cart_create", "intracomm comm_old; " .. grid .. "int reorder; new_comm comm_cart", {
    does = "call_create_grid(&call, ndims, dims, periods, &$comm_cart)",
})
query("Cart_map", "intracomm comm; " .. grid .. "int_result newrank", {
    does = "call_map_grid(&call, ndims, dims, periods, &$newrank)",
})
define("Cart_sub", on_cartesian .. "{const int remain_dims[]}; new_comm newcomm", {
    does = "call_cut_grid(&call, remain_dims, &$newcomm)",
})
query("Cartdim_get", on_cartesian .. "int_result ndims", { sets = "$ndims = call_topology(&call)->count" })
query("Cart_get", on_cartesian .. "int maxdims; {int dims[]}; {int periods[]}; {int coords[]}", {
    does = "call_describe_grid(&call, maxdims, dims, periods, coords)",
})
query("Cart_coords", on_cartesian .. "node rank; int maxdims; {int coords[]}", {
    does = "call_coordinates_of(&call, rank, maxdims, coords)",
})
query("Cart_rank", on_cartesian .. "{const int coords[]}; int_result rank", {
    does = "call_rank_at(&call, coords, &$rank)",
})
query("Cart_shift", on_cartesian .. "int direction; int disp; int_result rank_source; int_result rank_dest", {
    does = "call_shift(&call, direction, disp, &$rank_source, &$rank_dest)",
})

local graph = "int nnodes; {const int index[]}; {const int edges[]}; "
define("Graph_create", "intracomm comm_old; " .. graph .. "int reorder; new_comm comm_graph", {
    does = "call_create_graph(&call, nnodes, index, edges, &$comm_graph)",
})
local_call("Graph_map", "intracomm comm; " .. graph .. "int_result newrank", {
    does = "call_map_graph(&call, nnodes, index, edges, &$newrank)",
})
query("Graphdims_get", on_graph .. "int_result nnodes; int_result nedges", {
    sets = "$nnodes = $size, $nedges = call_topology(&call)->edge_count",
})
local_call("Graph_get", on_graph .. "int maxindex; int maxedges; {int index[]}; {int edges[]}", {
    does = "call_describe_graph(&call, maxindex, maxedges, index, edges)",
})
query("Graph_neighbors_count", on_graph .. "node rank; int_result nneighbors", {
    sets = "$nneighbors = topology_degree(call_topology(&call), rank, OUTGOING)",
})
query("Graph_neighbors", on_graph .. "node rank; length maxneighbors; {int neighbors[]}", {
    does = "call_list_edges(&call, rank, OUTGOING, maxneighbors, neighbors, MPI_UNWEIGHTED)",
})

local function edges(degree, qualifier)
    return (("length #indegree; {@int sources[]}; {@int sourceweights[]}; "
        .. "length #outdegree; {@int destinations[]}; {@int destweights[]}"):gsub("#", degree):gsub("@", qualifier))
end
local made = "; info info; int reorder; new_comm comm_dist_graph"
define("Dist_graph_create_adjacent", "intracomm comm_old; " .. edges("", "const ") .. made, {
    does = [[call_create_from_own_edges(&call, (struct edge_list){indegree, sources, sourceweights},
        (struct edge_list){outdegree, destinations, destweights}, &$comm_dist_graph)]],
})
define("Dist_graph_create", "intracomm comm_old; length n; {const int sources[]}; {const int degrees[]}; "
    .. "{const int destinations[]}; {const int weights[]}" .. made, {
    does = [[call_create_from_any_edges(&call, n, sources, degrees, (struct edge_list){0, destinations, weights},
        &$comm_dist_graph)]],
})
query("Dist_graph_neighbors_count", on_distributed .. "int_result indegree; int_result outdegree; "
    .. "int_result weighted", {
    sets = [[$indegree = call_degree(&call, INCOMING), $outdegree = call_degree(&call, OUTGOING),
        $weighted = call_topology(&call)->nodes[$comm->rank].is_weighted]],
})
query("Dist_graph_neighbors", on_distributed .. edges("max", ""), {
    does = [[call_list_edges(&call, $comm->rank, INCOMING, maxindegree, sources, sourceweights) ? call.error
        : call_list_edges(&call, $comm->rank, OUTGOING, maxoutdegree, destinations, destweights)]],
})

return chapter
