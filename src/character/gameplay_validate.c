// What gameplay state must hold, when it has come from outside.
#include "character/gameplay_fields.h"

#include "actions/traversal/traversal.h"
#include "base/error.h"

typedef struct Check {
    Validator *validator;
    const amble_archetype *archetype;
    const char *values;
    bool limits_floats;
} Check;

static void check_value(const Check *check, const StateField *field, const char *value)
{
    Validator *validator = check->validator;
    if (field_is_real(field->type) && check->limits_floats) {
        const double real = field_load_real(field->type, value);
        validate_require(validator, value, field_clamp(field, real) == real);
    } else if (field_is_real(field->type)) {
        if (field->type == FIELD_DOUBLE)
            validate_doubles(validator, value, sizeof(double));
    } else if (field_is_reference(field->type)) {
        // State that is not in use is zero, even if the pack has nothing of that kind.
        const int last = reference_count(check->archetype, field->type) - 1 + field->is_one_based;
        validate_range(validator, value, -field->may_be_none, int_max(last, 0));
    } else if (field->type == FIELD_FLAG) {
        validate_byte(validator, value, 2);
    } else if (field->count == 0) {
        validate_any(validator, value, field_unit(field->type), NULL);
    } else {
        (field->type == FIELD_BYTE ? validate_byte : validate_index)(validator, value, (int32_t)field->count);
    }
}

static void check_field(const FieldSite *site, void *user)
{
    const Check *check = user;
    const StateField *field = site->field;
    const char *start = check->values + site->offset;
    if (field->type == FIELD_UNUSED)
        validate_require(check->validator, start, !check->limits_floats || bytes_are_zero(start, site->size));
    else if (field->type != FIELD_GAME_STATE)
        for (uint32_t at = 0; at < site->size; at += field_unit(field->type))
            check_value(check, field, start + at);
}

static void validate_action(Validator *validator, const amble_archetype *archetype, const ActionState *action)
{
    const bool is_active = validate_flag(validator, &action->is_active);
    validate_require(validator, &action->drives, is_active || !validate_flag(validator, &action->drives));
    const int owner = validate_index(validator, &action->owner, archetype->list.count);
    validate_require(validator, &action->owner,
                     !is_active || archetype->list.modules[owner]->kind == MODULE_ACTION);
    uint32_t mode;
    validate_any(validator, &action->mode, sizeof mode, &mode);
    const GameModule *games = game_module_at(&archetype->game, (uint32_t)owner);
    validate_require(validator, &action->mode, games ? mode == games->desc.mode : mode <= AMBLE_MODE_SLIDE);
}

static void validate_agreement(Validator *validator, const amble_archetype *archetype, const Gameplay *values)
{
    montages_validate(validator, &values->montages);
    path_validate(validator, &values->path);
    validate_action(validator, archetype, &values->action);
}

void validate_gameplay(Validator *validator, const amble_archetype *archetype, const Gameplay *values)
{
    fields_walk(archetype, check_field, &(Check){validator, archetype, (const char *)values, false});
    validate_agreement(validator, archetype, values);
}

/// What a tick divides by. No setting lets either be so small.
static void validate_divisors(Validator *validator, const amble_archetype *archetype, const Gameplay *values)
{
    const float least = 0.1f;
    const Vec3 *up = &values->mover.ground.normal;
    validate_require(validator, up, up->y >= least);
    const ActionState *action = &values->action;
    if (!action->drives || archetype->list.modules[action->owner] != &TRAVERSAL_ACTION.module)
        return;
    const Traversal *traversal = module_data_in(archetype, values, (int)action->owner).gameplay;
    validate_require(validator, &traversal->plan.rate, traversal->plan.rate >= least);
    // Anything may interrupt a game's controller, and a climb that is refused leaves a plan with no rate.
    validate_require(validator, &action->is_controller, !action->is_controller);
}

typedef struct Blame {
    size_t fault;
    amble_error *error;
} Blame;

static void blame_field(const FieldSite *site, void *user)
{
    const Blame *blame = user;
    char buffer[FIELD_NAME_SIZE];
    if (blame->fault - site->offset < site->size)
        error_write(blame->error, "\"%s\" is out of range", field_name(site, buffer));
}

static bool check_values(const amble_archetype *archetype, const Gameplay *values, bool must_agree,
                         amble_error *error)
{
    const amble_pack *pack = archetype->rig.pack;
    Validator validator = {values, (const unsigned char *)values, pack, .clip_count = pack->clip_count};
    fields_walk(archetype, check_field, &(Check){&validator, archetype, (const char *)values, true});
    if (must_agree && !validator.failed) {
        validate_agreement(&validator, archetype, values);
        validate_divisors(&validator, archetype, values);
    }
    if (validator.failed)
        fields_walk(archetype, blame_field, &(Blame){validator.fault, error});
    return !validator.failed;
}

bool gameplay_validate_ranges(const amble_archetype *archetype, const void *values, amble_error *error)
{
    return check_values(archetype, values, false, error);
}

bool gameplay_validate(const amble_archetype *archetype, const void *values, amble_error *error)
{
    if (!check_values(archetype, values, true, error))
        return false;
    for (int i = 0; i < archetype->list.count; i++) {
        const Module *module = archetype->list.modules[i];
        const ModuleData data = module_data_in(archetype, values, i);
        const size_t padding = (0 - module->gameplay_size) % sizeof(double);
        if (!bytes_are_zero((const char *)data.gameplay + module->gameplay_size, padding) ||
            (game_module_at(&archetype->game, (uint32_t)i) && !game_module_accepts(&data)))
            return FAIL(error, "the module \"%s\" refuses its state", module->name);
    }
    return true;
}
