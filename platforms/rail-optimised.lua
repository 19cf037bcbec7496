-- A rail-optimised cluster of accelerators. Each accelerator is a host with a network card of its
-- own. Card r of every node in a pod hangs on the same leaf switch, its rail. Between two rails of
-- a pod, traffic first crosses the switch inside a node. Between pods, it crosses the spine.
local pods = param("pods", 4)
local nodes = param("nodes", 8) -- in a pod
local rails = param("rails", 8)
local card_gbps = param("card_gbps", 400)
local oversubscription = param("oversubscription", 1)

local function gpu(node, rail)
    return ("node%d-gpu%d"):format(node, rail)
end

zone { id = "rails", routing = "Floyd", function()
    for node = 0, pods * nodes - 1 do
        local switch = router { id = "node" .. node .. "-switch" }
        for rail = 0, rails - 1 do
            host { id = gpu(node, rail), speed = "30Tf" }
            connect { gpu(node, rail), switch, bandwidth = "450GBps", latency = "350ns" }
        end
    end

    local leaves = {}
    for pod = 0, pods - 1 do
        for rail = 0, rails - 1 do
            local leaf = router { id = ("pod%d-rail%d"):format(pod, rail) }
            for node = pod * nodes, (pod + 1) * nodes - 1 do
                connect { gpu(node, rail), leaf, bandwidth = card_gbps .. "Gbps", latency = "600ns" }
            end
            leaves[#leaves + 1] = leaf
        end
    end

    -- Of two routes with as many links, Floyd avoids the router that is declared last.
    router { id = "spine" }
    for _, leaf in ipairs(leaves) do
        connect { leaf, "spine", bandwidth = nodes * card_gbps / oversubscription .. "Gbps", latency = "400ns" }
    end
end }
