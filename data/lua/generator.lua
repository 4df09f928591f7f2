-- Runs in the state of each worker that makes chunks. The engine calls the result before each box, so that
-- math.random does not depend on which boxes the worker has made before.
return math.randomseed
