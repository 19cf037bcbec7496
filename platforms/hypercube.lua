-- 2^dimensions hosts. Two of them share a cable when their numbers differ in one bit.
local dimensions = param("dimensions", 6)
local bandwidth = param("bandwidth", "100Gbps")
local latency = param("latency", "300ns")

zone { id = "hypercube", routing = "Dijkstra", function()
    for number = 0, (1 << dimensions) - 1 do
        host { id = "node-" .. number, speed = "20Gf" }
        for bit = 0, dimensions - 1 do
            local neighbour = number ~ (1 << bit)
            if neighbour < number then
                connect { "node-" .. neighbour, "node-" .. number, bandwidth = bandwidth, latency = latency }
            end
        end
    end
end }
