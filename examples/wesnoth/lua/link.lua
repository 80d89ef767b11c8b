-- Wesnoth's Lua has no io. So it speaks in lines of JSON on standard output, and reads its answers from a file.
local link = {}

local ANSWER_FILE = "~add-ons/turnwise/answer.txt"
local PADDING = string.rep(" ", 32768)

local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(char) return ("\\u%04x"):format(char:byte()) end) .. '"'
  end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do parts[index] = json(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = '"' .. key .. '":' .. json(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end

function link.tell(message)
  std_print("turnwise " .. json(message))
end

local questions = 0

--- Returns the answer's numbers. In the file they follow the number of the question that they answer.
function link.ask(message)
  questions = questions + 1
  message.question = questions
  link.tell(message)
  while true do
    -- Nobody reads the pipe while Turnwise thinks, so this soon blocks: a wait that costs no processor time.
    std_print(PADDING)
    local numbers = {}
    for word in filesystem.read_file(ANSWER_FILE):gmatch("%d+") do numbers[#numbers + 1] = tonumber(word) end
    if numbers[1] == questions then return table.unpack(numbers, 2) end
  end
end

return link
